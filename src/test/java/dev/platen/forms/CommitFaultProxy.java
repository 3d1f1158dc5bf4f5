package dev.platen.forms;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;

/** A TCP proxy in front of the tests' MySQL that injects one network fault at the next COMMIT. */
final class CommitFaultProxy implements AutoCloseable {

    enum Fault {
        NONE,
        /** The server commits, and the client's connection is closed before the acknowledgement. */
        DROP_ACKNOWLEDGEMENT,
        /** The client's connection is closed. COMMIT and every KILL are held until {@link #releaseCommit}. */
        DELAY_COMMIT
    }

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService executor = Executors.newCachedThreadPool();
    private final AtomicReference<Fault> nextFault = new AtomicReference<>(Fault.NONE);
    private volatile CountDownLatch commitReleased = new CountDownLatch(0);
    private volatile CountDownLatch commitAcknowledged = new CountDownLatch(0);

    CommitFaultProxy(int serverPort) throws IOException {
        runInBackground(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                client.setTcpNoDelay(true);
                server.setTcpNoDelay(true);
                runInBackground(() -> forwardRequests(client, server));
                runInBackground(() -> forwardResponses(server, client));
            }
        });
    }

    int getPort() {
        return listener.getLocalPort();
    }

    void injectFault(Fault fault) {
        commitReleased = new CountDownLatch(fault == Fault.DELAY_COMMIT ? 1 : 0);
        commitAcknowledged = new CountDownLatch(1);
        nextFault.set(fault);
    }

    void releaseCommit() {
        commitReleased.countDown();
    }

    private void forwardRequests(Socket client, Socket server) throws IOException, InterruptedException {
        try (server) {
            byte[] buffer = new byte[65_536];
            for (int length; (length = client.getInputStream().read(buffer)) > 0; ) {
                String packet = new String(buffer, 0, length, ISO_8859_1).toUpperCase(Locale.ROOT);
                if (packet.endsWith("COMMIT") && nextFault.getAndSet(Fault.NONE) != Fault.NONE) {
                    client.close();
                    commitReleased.await();
                    server.getOutputStream().write(Arrays.copyOf(buffer, length));
                    commitAcknowledged.await();
                    return;
                }
                if (packet.contains("KILL CONNECTION")) {
                    commitAcknowledged.await();
                }
                server.getOutputStream().write(buffer, 0, length);
            }
        }
    }

    private void forwardResponses(Socket server, Socket client) throws IOException {
        try (client) {
            byte[] buffer = new byte[65_536];
            for (int length; (length = server.getInputStream().read(buffer)) > 0; ) {
                if (client.isClosed()) {
                    commitAcknowledged.countDown();
                    return;
                }
                client.getOutputStream().write(buffer, 0, length);
            }
        }
    }

    private interface SocketTask {
        void run() throws IOException, InterruptedException;
    }

    private void runInBackground(SocketTask task) {
        executor.execute(() -> {
            try {
                task.run();
            } catch (IOException | InterruptedException expected) {
                // Either peer closed its socket, or the proxy is closed.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        executor.shutdownNow();
    }
}
