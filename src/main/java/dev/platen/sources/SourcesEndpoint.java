package dev.platen.sources;

import dev.platen.cache.CacheRegionStatus;
import dev.platen.cache.LoadStatistics;
import dev.platen.cache.RemovalReason;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.search.IndexStatus;
import dev.platen.sources.loader.SearchSourceLoader;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;

/** Reports the status of each source, and reloads or removes one. Exposes no cache key and no URL. */
@Endpoint(id = "sources")
final class SourcesEndpoint {

    record SourcesDescriptor(List<SourceDescriptor> sources) implements OperationResponseBody {}

    /** The response body of an operation on one source. */
    sealed interface SourceResponse extends OperationResponseBody {}

    record ErrorDescriptor(String error) implements SourceResponse {}

    /** The index of a {@code <search>} source. */
    record IndexDescriptor(
            String state,
            int documents,
            int pending,
            long bytes,
            List<String> errors,
            @Nullable String failure) {

        private static final int MAX_ERROR_COUNT = 100;

        static IndexDescriptor of(IndexStatus status) {
            return new IndexDescriptor(
                    status.failure() != null ? "failed" : status.complete() ? "ready" : "building",
                    status.documentCount(),
                    status.pendingCount(),
                    status.sizeBytes(),
                    status.diagnostics().stream()
                            .limit(MAX_ERROR_COUNT)
                            .map(Diagnostic::toString)
                            .toList(),
                    status.failure());
        }
    }

    record SourceDescriptor(
            String name,
            String kind,
            String state,
            int entries,
            long bytes,
            @Nullable Long ageSeconds,
            @Nullable Instant nextLoad,
            CacheRegionStatus.@Nullable Failure lastError,
            long loads,
            long failures,
            Map<String, Long> removals,
            @Nullable IndexDescriptor index)
            implements SourceResponse {

        static SourceDescriptor of(CachedSource source) {
            CacheRegionStatus status = source.region().getStatus();
            LoadStatistics statistics = source.region().getStatistics();
            Map<String, Long> removals = new LinkedHashMap<>();
            for (RemovalReason reason : RemovalReason.values()) {
                removals.put(reason.getId(), statistics.getRemovalCount(reason));
            }
            Duration age = status.age();
            return new SourceDescriptor(
                    source.name(),
                    source.loader().getKind(),
                    status.state().name().toLowerCase(Locale.ROOT),
                    status.entries(),
                    status.bytes(),
                    age == null ? null : age.toSeconds(),
                    status.nextLoad(),
                    status.lastError(),
                    statistics.getLoadCount(),
                    statistics.getFailureCount(),
                    removals,
                    source.loader() instanceof SearchSourceLoader search
                            ? IndexDescriptor.of(search.getIndexStatus())
                            : null);
        }
    }

    private final SourceService sources;
    private final SourceRegistry registry;

    SourcesEndpoint(SourceService sources, SourceRegistry registry) {
        this.sources = sources;
        this.registry = registry;
    }

    @ReadOperation
    SourcesDescriptor sources() {
        return new SourcesDescriptor(registry.getArmedSources().values().stream()
                .map(SourceDescriptor::of)
                .toList());
    }

    @ReadOperation
    WebEndpointResponse<SourceResponse> source(@Selector String name) {
        return applyAndDescribe(name, unchanged -> {});
    }

    @WriteOperation
    WebEndpointResponse<SourceResponse> reloadSource(@Selector String name) {
        return applyAndDescribe(name, sources::reload);
    }

    @DeleteOperation
    WebEndpointResponse<SourceResponse> removeSource(@Selector String name) {
        return applyAndDescribe(name, sources::remove);
    }

    private WebEndpointResponse<SourceResponse> applyAndDescribe(String name, Consumer<String> action) {
        Map<String, CachedSource> armedSources = registry.getArmedSources();
        CachedSource source = armedSources.get(name);
        if (source == null) {
            return new WebEndpointResponse<>(
                    new ErrorDescriptor(
                            "no source \"" + name + "\"" + NameSuggester.suggest(name, armedSources.keySet())),
                    WebEndpointResponse.STATUS_NOT_FOUND);
        }
        action.accept(name);
        return new WebEndpointResponse<>(SourceDescriptor.of(source));
    }
}
