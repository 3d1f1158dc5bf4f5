package dev.platen.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Large files whose clients pause after the response's headers. */
class AsyncDownloadTest {

    private static final int THREAD_COUNT = 4;
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    /** Larger than the kernel's socket buffers. */
    private static final byte[] BODY = createRandomBytes(8_000_000);

    @AutoClose
    static final TestSite directory = TestSite.createEmpty().write("a.txt", "content");

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            directory,
            "server.tomcat.threads.max=" + THREAD_COUNT,
            "server.tomcat.threads.min-spare=1",
            "server.tomcat.connection-timeout=10m",
            "server.tomcat.keep-alive-timeout=10m");

    private final List<Socket> sockets = new ArrayList<>();

    private static byte[] createRandomBytes(int size) {
        byte[] bytes = new byte[size];
        new Random(1).nextBytes(bytes);
        return bytes;
    }

    @AfterEach
    void closeSockets() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    /** Requests a file on a persistent connection, and returns the stream positioned at the body. */
    private InputStream startDownload(String name) throws IOException {
        Socket socket = new Socket();
        sockets.add(socket);
        socket.setReceiveBufferSize(64 * 1024);
        socket.setSoTimeout((int) TIMEOUT.toMillis());
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), platen.getPort()));
        socket.getOutputStream().write(("GET /" + name + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(ISO_8859_1));
        InputStream input = socket.getInputStream();
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = input.read();
            assertThat(next).isNotNegative();
            head.append((char) next);
        }
        assertThat(head).startsWith("HTTP/1.1 200").contains("Content-Length: " + BODY.length);
        return input;
    }

    private static void assertWholeBody(InputStream download) throws IOException {
        assertThat(Arrays.mismatch(download.readNBytes(BODY.length), BODY)).isEqualTo(-1);
    }

    private static long countOpenDescriptors(String name) throws IOException {
        long count = 0;
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            count += descriptor
                            .getCanonicalPath()
                            .equals(directory.resolvePath(name).toString())
                    ? 1
                    : 0;
        }
        return count;
    }

    @Test
    void pausedDownloadsHoldNoThreads() throws IOException {
        directory.write("paused.bin", BODY);
        List<InputStream> downloads = new ArrayList<>();
        for (int i = 0; i < THREAD_COUNT * 2; i++) {
            downloads.add(startDownload("paused.bin"));
        }

        assertThat(platen.getPage("/a.txt")).isEqualTo("content");
        for (InputStream download : downloads) {
            assertWholeBody(download);
        }
    }

    @Test
    void aDownloadKeepsItsVersionWhenTheFileIsReplaced() throws IOException {
        directory.write("replaced.bin", BODY).write("next.bin", "new");
        InputStream download = startDownload("replaced.bin");

        Files.move(directory.resolvePath("next.bin"), directory.resolvePath("replaced.bin"), ATOMIC_MOVE);

        assertWholeBody(download);
    }

    @Test
    void theConnectionClosesWhenTheFileIsTruncated() throws IOException {
        directory.write("truncated.bin", BODY);
        InputStream download = startDownload("truncated.bin");

        directory.write("truncated.bin", "");

        assertThat(download.readAllBytes().length).isLessThan(BODY.length);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theFileIsClosedAfterCompletedAndAbortedDownloads() throws IOException {
        directory.write("closed.bin", BODY);
        InputStream completed = startDownload("closed.bin");
        InputStream aborted = startDownload("closed.bin");
        assertThat(countOpenDescriptors("closed.bin")).isEqualTo(2);

        assertWholeBody(completed);
        aborted.close();

        await().atMost(TIMEOUT).until(() -> countOpenDescriptors("closed.bin") == 0);
    }
}
