package dev.platen.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class RenderDeadlineTest {

    private final RenderDeadline deadline =
            new RenderDeadline(System.nanoTime() - Duration.ofSeconds(1).toNanos(), () -> {});

    @Test
    void doesNotPassDuringCompilation() {
        assertThat(deadline.runCompilation(deadline::hasPassed)).isFalse();
    }

    @Test
    void appliesAgainAfterCompilation() {
        assertThat(deadline.runCompilation(() -> "compiled")).isEqualTo("compiled");
        assertThat(deadline.hasPassed()).isTrue();
    }
}
