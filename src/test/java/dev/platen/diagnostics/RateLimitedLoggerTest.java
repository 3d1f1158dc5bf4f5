package dev.platen.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.slf4j.LoggerFactory;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class RateLimitedLoggerTest {

    @Test
    void suppressesWarningsWithinMinInterval(CapturedOutput log) {
        AtomicLong now = new AtomicLong();
        RateLimitedLogger logger = new RateLimitedLogger(LoggerFactory.getLogger(getClass()), now::get);

        for (int second = 0; second < 15; second++) {
            logger.logWarning("Again at " + second);
            now.addAndGet(Duration.ofSeconds(1).toNanos());
        }

        assertThat(log.getOut().lines().filter(line -> line.contains("Again at")))
                .satisfiesExactly(
                        first -> assertThat(first).endsWith("Again at 0"),
                        second -> assertThat(second).endsWith("Again at 10 (9 similar warnings suppressed)"));
    }
}
