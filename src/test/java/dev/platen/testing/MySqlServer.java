package dev.platen.testing;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.platen.database.DatabaseConnectionDetails;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The MySQL server that all tests in a JVM share: a container if Docker is available, otherwise {@code mysqld} from the
 * PATH. Its port and data survive {@link #kill} and {@link #start}. Its time zone is not UTC, so that code that depends
 * on the server's time zone fails.
 */
public final class MySqlServer {

    /** Controls the server's process or container. */
    interface Host {
        void start();

        void kill();

        void suspend();

        void resume();
    }

    static final List<String> OPTIONS = List.of(
            "--character-set-server=utf8mb4",
            "--collation-server=utf8mb4_0900_ai_ci",
            "--default-time-zone=+05:30",
            "--max-connections=500",
            "--skip-log-bin",
            "--performance-schema=OFF",
            "--innodb-buffer-pool-size=64M",
            "--innodb-redo-log-capacity=8M",
            "--innodb-doublewrite=OFF",
            // Commits reach the operating system, so they survive a kill without waiting for the disk.
            "--innodb-flush-log-at-trx-commit=2");

    private static MySqlServer shared;

    private final int port;
    private final Host host;
    private boolean running;
    private boolean suspended;

    private MySqlServer(int port, Host host) {
        this.port = port;
        this.host = host;
    }

    /** Returns the server, restarting or resuming it if necessary. Skips the test if MySQL is unavailable. */
    public static synchronized MySqlServer getShared() {
        if (shared == null) {
            int port = findFreePort();
            Optional<Host> host = MySqlInDocker.find(port).or(() -> MySqlOnPath.find(port));
            assumeTrue(host.isPresent(), "needs Docker, or mysqld on the PATH");
            shared = new MySqlServer(port, host.get());
        }
        shared.start();
        return shared;
    }

    public int getPort() {
        return port;
    }

    /** Runs statements as root, in no schema. */
    public JdbcClient createRootClient() {
        return JdbcClient.create(getConnectionDetails("").createDataSource());
    }

    DatabaseConnectionDetails createDatabase(String name) {
        createRootClient().sql("CREATE DATABASE " + name).update();
        return getConnectionDetails(name);
    }

    private DatabaseConnectionDetails getConnectionDetails(String database) {
        return new DatabaseConnectionDetails(
                "jdbc:mysql://127.0.0.1:" + port + "/" + database + "?allowPublicKeyRetrieval=true", "root", "");
    }

    /** Starts or resumes the server if necessary, and waits until it accepts queries. */
    public synchronized void start() {
        resume();
        if (!running) {
            host.start();
            running = true;
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(50))
                    .ignoreExceptions()
                    .until(() -> createRootClient()
                                    .sql("SELECT 1")
                                    .query(Integer.class)
                                    .single()
                            == 1);
        }
    }

    /** Terminates the server with SIGKILL. */
    public synchronized void kill() {
        resume();
        host.kill();
        running = false;
    }

    public synchronized void restart() {
        kill();
        start();
    }

    /** Suspends the server process: connections stay open but receive no response. */
    public synchronized void suspend() {
        host.suspend();
        suspended = true;
    }

    public synchronized void resume() {
        if (suspended) {
            host.resume();
            suspended = false;
        }
    }

    private static int findFreePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
