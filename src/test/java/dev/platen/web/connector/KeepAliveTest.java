package dev.platen.web.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class KeepAliveTest {

    private static final int MAX_THREADS = 4;
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .addPage("echo", "<param name='q'/>", TestSite.createPrintingStylesheet("q", "'echo ' || $q || '&#10;'"));

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            site, "server.tomcat.threads.max=" + MAX_THREADS, "server.tomcat.max-keep-alive-requests=-1");

    /** One keep-alive connection. */
    private static final class Client implements AutoCloseable {

        private final Socket socket = new Socket(InetAddress.getLoopbackAddress(), platen.getPort());
        private final BufferedReader responses =
                new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));

        Client() throws IOException {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout((int) TIMEOUT.toMillis());
        }

        /** Sends the request in two writes, divided at {@code splitOffset} modulo its length. */
        void exchange(int value, int splitOffset) throws IOException {
            byte[] request = ("GET /echo?q=" + value + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(UTF_8);
            int first = splitOffset % request.length;
            socket.getOutputStream().write(request, 0, first);
            socket.getOutputStream().write(request, first, request.length - first);
            assertThat(responses
                            .lines()
                            .filter(line -> line.startsWith("echo "))
                            .findFirst())
                    .contains("echo " + value);
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }

    private static boolean isAnyConnectionOnThread() {
        return platen.getBean(TomcatConnectorCustomizer.class).getProtocol().getConnections().stream()
                .anyMatch(connection -> connection.getLock().isLocked());
    }

    @Test
    void servesConsecutiveRequestsSplitAtAnyOffset() throws IOException {
        try (Client client = new Client()) {
            for (int i = 0; i < 500; i++) {
                client.exchange(i, i);
            }
        }
    }

    @Test
    void idleConnectionStaysOpenWithoutThread() throws IOException {
        try (Client client = new Client()) {
            for (int i = 0; i < 100; i++) {
                client.exchange(i, 0);
            }
            await().atMost(TIMEOUT).until(() -> !isAnyConnectionOnThread());
            client.exchange(-1, 0);
        }
    }

    @Test
    void servesEveryConnectionWhenConnectionsOutnumberThreads() {
        int clientCount = 4 * MAX_THREADS;
        AtomicIntegerArray responseCounts = new AtomicIntegerArray(clientCount);
        AtomicBoolean done = new AtomicBoolean();
        List<CompletableFuture<Void>> clientTasks = IntStream.range(0, clientCount)
                .mapToObj(n -> CompletableFuture.runAsync(
                        () -> {
                            try (Client client = new Client()) {
                                while (!done.get()) {
                                    client.exchange(n, 0);
                                    responseCounts.incrementAndGet(n);
                                }
                            } catch (IOException e) {
                                throw new UncheckedIOException(e);
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        try {
            await().atMost(TIMEOUT)
                    .until(() -> IntStream.range(0, clientCount).allMatch(n -> responseCounts.get(n) >= 200));
        } finally {
            done.set(true);
        }
        clientTasks.forEach(CompletableFuture::join);
    }
}
