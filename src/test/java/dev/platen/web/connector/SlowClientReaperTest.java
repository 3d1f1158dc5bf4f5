package dev.platen.web.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class SlowClientReaperTest {

    private static final int MAX_THREADS = 10;
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    /** Exceeds the kernel's socket buffers. */
    private static final int LARGE_PAGE_BYTES = 8_000_000;

    private static final String GET_LARGE = "GET /large HTTP/1.0\r\n\r\n";

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .addPage(
                    "large",
                    "",
                    TestSite.createPrintingStylesheet(
                            "", "string-join((1 to " + LARGE_PAGE_BYTES / 100 + ") ! '" + "x".repeat(100) + "')"));

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            site, "server.tomcat.threads.max=" + MAX_THREADS, "server.tomcat.connection-timeout=10m");

    private final List<Socket> clients = new ArrayList<>();

    @AfterEach
    void resetConnections() throws IOException {
        for (Socket client : clients) {
            client.setSoLinger(true, 0);
            client.close();
        }
        clients.clear();
        await().atMost(TIMEOUT).until(() -> countBusyThreads() == 0);
    }

    private Socket connectAndSend(String text) throws IOException {
        Socket client = new Socket();
        clients.add(client);
        client.setReceiveBufferSize(64 * 1024);
        client.setSoTimeout((int) TIMEOUT.toMillis());
        client.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), platen.getPort()));
        client.getOutputStream().write(text.getBytes(UTF_8));
        return client;
    }

    private static InspectableHttp11Protocol getProtocol() {
        return platen.getBean(TomcatConnectorCustomizer.class).getProtocol();
    }

    private static long countBusyThreads() {
        return getProtocol().getConnections().stream()
                .filter(connection -> connection.getLock().isLocked())
                .count();
    }

    private static double readMeter(String name) {
        return platen.getActuator("metrics/" + name)
                .getJson()
                .at("/measurements/0/value")
                .asDouble();
    }

    private static void assertHomePageIsServed() {
        assertThat(CompletableFuture.supplyAsync(() -> platen.getPage("/")))
                .succeedsWithin(TIMEOUT)
                .isEqualTo("home");
    }

    private void connectNonReadingClients() throws IOException {
        platen.getPage("/large");
        for (int i = 0; i < 2 * MAX_THREADS; i++) {
            connectAndSend(GET_LARGE);
        }
    }

    @Test
    void nonReadingClientsBlockNeitherRenderersNorAllThreads() throws IOException {
        connectNonReadingClients();

        assertHomePageIsServed();
        await().atMost(TIMEOUT).until(() -> readMeter("platen.renderers.active") == 0);
        assertThat(countBusyThreads()).isGreaterThanOrEqualTo(MAX_THREADS / 2);
    }

    @Test
    void connectionResetLogsNoException(CapturedOutput log) throws IOException {
        connectNonReadingClients();
        assertHomePageIsServed();

        resetConnections();

        assertThat(log.getOut()).doesNotContain("Exception");
    }

    @Test
    void dropsClientsThatWithholdRequestBodies() throws IOException {
        double droppedBefore = readMeter("platen.clients.dropped");
        for (int i = 0; i < 3 * MAX_THREADS; i++) {
            connectAndSend("OPTIONS / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\nx");
        }

        assertHomePageIsServed();
        await().atMost(TIMEOUT).until(() -> readMeter("platen.clients.dropped") >= droppedBefore + MAX_THREADS);
    }

    @Test
    void completesSlowDownloadsWhileNoRequestIsQueued() throws IOException {
        platen.getPage("/large");
        for (int i = 0; i < MAX_THREADS - 2; i++) {
            connectAndSend(GET_LARGE);
        }
        await().atMost(TIMEOUT).during(Duration.ofMillis(400)).until(() -> countBusyThreads() == MAX_THREADS - 2);

        for (Socket client : clients) {
            assertThat(client.getInputStream().readAllBytes().length).isGreaterThan(LARGE_PAGE_BYTES);
        }
    }

    @Test
    void closesConnectionWhenHeadersExceedConnectionTimeout() throws IOException {
        int originalTimeout = getProtocol().getConnectionTimeout();
        Socket client = connectAndSend("GET / HTTP/1.1\r\nX-Trickle: ");
        await().until(() -> getProtocol().getConnections().stream()
                .anyMatch(connection -> connection.getCurrentProcessor() != null));
        getProtocol().setConnectionTimeout(300);
        try {
            await().atMost(TIMEOUT).until(() -> {
                try {
                    client.getOutputStream().write('x');
                    return false;
                } catch (IOException e) {
                    return true;
                }
            });
        } finally {
            getProtocol().setConnectionTimeout(originalTimeout);
        }
    }
}
