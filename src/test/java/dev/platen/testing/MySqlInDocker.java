package dev.platen.testing;

import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.mysql.MySQLContainer;

/** MySQL in a container, on a fixed port so that its URL survives a restart. */
final class MySqlInDocker implements MySqlServer.Host {

    private final MySQLContainer container = new MySQLContainer("mysql:8.4")
            .withUsername("root")
            .withPassword("")
            .withCommand(MySqlServer.OPTIONS.toArray(String[]::new));

    static Optional<MySqlServer.Host> find(int port) {
        // Testcontainers takes seconds to detect that Docker is absent, so check for its socket first.
        boolean dockerConfigured = System.getenv("DOCKER_HOST") != null
                || Files.exists(Path.of("/var/run/docker.sock"))
                || Files.exists(Path.of(System.getProperty("user.home"), ".docker", "run", "docker.sock"));
        return dockerConfigured && DockerClientFactory.instance().isDockerAvailable()
                ? Optional.of(new MySqlInDocker(port))
                : Optional.empty();
    }

    private MySqlInDocker(int port) {
        container.setPortBindings(List.of("127.0.0.1:" + port + ":" + MySQLContainer.MYSQL_PORT));
    }

    @Override
    public void start() {
        if (container.getContainerId() == null) {
            container.start();
        } else {
            container
                    .getDockerClient()
                    .startContainerCmd(container.getContainerId())
                    .exec();
        }
    }

    @Override
    public void kill() {
        container.getDockerClient().killContainerCmd(container.getContainerId()).exec();
        await().until(() -> !container.isRunning());
    }

    @Override
    public void suspend() {
        container
                .getDockerClient()
                .pauseContainerCmd(container.getContainerId())
                .exec();
    }

    @Override
    public void resume() {
        container
                .getDockerClient()
                .unpauseContainerCmd(container.getContainerId())
                .exec();
    }
}
