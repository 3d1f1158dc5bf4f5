package dev.platen.web;

import static dev.platen.web.InFlightResponseLimiter.MIN_TRACKED_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class InFlightResponseLimiterTest {

    private final InFlightResponseLimiter limiter = new InFlightResponseLimiter(3 * MIN_TRACKED_BYTES);

    @Test
    void countsSharedBodyUntilLastRelease() {
        byte[] shared = new byte[2 * MIN_TRACKED_BYTES];
        byte[] other = new byte[2 * MIN_TRACKED_BYTES];
        assertThat(limiter.tryAcquire(shared)).isTrue();
        assertThat(limiter.tryAcquire(shared)).isTrue();

        limiter.release(shared);
        assertThat(limiter.tryAcquire(other)).isFalse();
        limiter.release(shared);
        assertThat(limiter.tryAcquire(other)).isTrue();
    }

    @Test
    void acceptsSingleOrSmallBody() {
        assertThat(limiter.tryAcquire(new byte[4 * MIN_TRACKED_BYTES])).isTrue();
        assertThat(limiter.tryAcquire(new byte[MIN_TRACKED_BYTES - 1])).isTrue();
    }
}
