package dev.platen.memory;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.tomcat.util.threads.TaskThread;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FatalErrorHandlerTest {

    private final FatalErrorHandler handler = new FatalErrorHandler();

    @ParameterizedTest
    @ValueSource(strings = {"http-nio-8080-Acceptor", "http-nio-8080-Poller"})
    void anyFailureOfAConnectorThreadIsFatal(String threadName) {
        assertThat(handler.isFatal(new Thread(() -> {}, threadName), new IllegalStateException()))
                .isTrue();
    }

    @Test
    void errorInARequestThreadIsNotFatal() {
        assertThat(handler.isFatal(new TaskThread(null, () -> {}, "exec-1"), new OutOfMemoryError()))
                .isFalse();
    }

    @Test
    void exceptionInAnotherThreadIsNotFatal() {
        assertThat(handler.isFatal(new Thread(() -> {}), new IllegalStateException()))
                .isFalse();
    }
}
