package dev.platen.refresh;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.Generation;
import dev.platen.site.RefreshCause;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** {@code /actuator/refresh}: GET describes the armed generation, and POST performs a refresh. */
@Component
@Endpoint(id = "refresh")
class RefreshEndpoint {

    /**
     * The body of the response to a GET.
     *
     * @param contentProblems errors in the current versions of files in {@code data/} and {@code public/}
     */
    record RefreshStateDescriptor(
            long generation,
            Instant armedAt,
            RefreshService.@Nullable RejectedRefresh lastRefusal,
            List<Diagnostic> contentProblems,
            @JsonInclude(NON_NULL) @Nullable ClusterDescriptor fleet) {}

    /** The body of the response to a POST. */
    sealed interface RefreshResultDescriptor {}

    record ArmedDescriptor(
            long generation,
            List<String> changed,
            @JsonInclude(NON_NULL) CandidateVerifier.@Nullable Summary check,
            @JsonInclude(NON_NULL) @Nullable ClusterDescriptor fleet)
            implements RefreshResultDescriptor {}

    record RejectedDescriptor(List<Diagnostic> problems) implements RefreshResultDescriptor {}

    private final RefreshService refreshService;
    private final ArmedGenerationHolder site;
    private final @Nullable ClusterCoordinator cluster;

    RefreshEndpoint(
            RefreshService refreshService, ArmedGenerationHolder site, ObjectProvider<ClusterCoordinator> cluster) {
        this.refreshService = refreshService;
        this.site = site;
        this.cluster = cluster.getIfAvailable();
    }

    @ReadOperation
    RefreshStateDescriptor getState() {
        RefreshService.ArmedRefresh armed = refreshService.getLastArmed();
        Generation generation = site.getGeneration();
        return new RefreshStateDescriptor(
                armed.generation(),
                armed.at(),
                refreshService.getLastRejection(),
                generation.toDisplayPaths(generation.xmlCache().getDiagnostics()),
                cluster == null ? null : cluster.describeCluster());
    }

    @WriteOperation
    WebEndpointResponse<RefreshResultDescriptor> refresh(@Nullable Boolean force) {
        try {
            RefreshService.ArmedRefresh armed = Boolean.TRUE.equals(force)
                    ? refreshService.forceRefresh()
                    : refreshService.refresh(RefreshCause.REQUEST);
            return new WebEndpointResponse<>(new ArmedDescriptor(
                    armed.generation(),
                    armed.changed(),
                    armed.check(),
                    cluster == null ? null : cluster.awaitConvergence()));
        } catch (DiagnosticException e) {
            return new WebEndpointResponse<>(
                    new RejectedDescriptor(e.getDiagnostics()), HttpStatus.UNPROCESSABLE_CONTENT.value());
        }
    }
}
