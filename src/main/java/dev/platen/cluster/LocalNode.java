package dev.platen.cluster;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.refresh.RefreshService;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.Generation;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/** Creates this node's heartbeat from in-memory state. */
record LocalNode(
        NodeId id,
        Supplier<String> name,
        ArmedGenerationHolder generationHolder,
        RefreshService refreshService,
        RefreshFollower follower) {

    /** The name is computed lazily, because the port is known only after the server has started. */
    static Supplier<String> createNameSupplier(ClusterProperties properties, Environment environment) {
        String configured = properties.node();
        return SingletonSupplier.of(() -> StringUtils.hasText(configured)
                ? configured.strip()
                : getHostName() + ":" + environment.getProperty("local.server.port"));
    }

    private static String getHostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "localhost";
        }
    }

    NodeHeartbeat createHeartbeat() {
        RefreshFollower.FollowStatus status = follower.getStatus();
        Generation generation = generationHolder.getGeneration();
        List<Diagnostic> diagnostics = refreshService.getCurrentDiagnostics();
        String error = status.error() == null && !diagnostics.isEmpty()
                ? new DiagnosticException(diagnostics).getMessage()
                : status.error();
        return new NodeHeartbeat(
                id.value(),
                name.get(),
                generation.number(),
                generation.files().application().getDigest(),
                status.refresh(),
                status.state(),
                error);
    }
}
