package dev.platen.render.pool;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.stereotype.Component;

/** {@code /actuator/renderers}. */
@Component
@Endpoint(id = "renderers")
class RenderersEndpoint {

    record RenderersDescriptor(
            int active, int idle, int waiting, int stuck, int max, List<RendererDescriptor> renderers) {}

    /**
     * One renderer.
     *
     * @param generation the generation that it last fired for; 0 before its first render
     */
    record RendererDescriptor(long generation, @Nullable String language, long renders, boolean busy) {}

    private final RendererPool pool;

    RenderersEndpoint(RendererPool pool) {
        this.pool = pool;
    }

    @ReadOperation
    RenderersDescriptor renderers() {
        List<RendererDescriptor> members = pool.getRenderers().stream()
                .map(renderer -> new RendererDescriptor(
                        renderer.getGenerationToken(),
                        renderer.getLanguage(),
                        renderer.getRenderCount(),
                        renderer.getDeadline() != null))
                .toList();
        return new RenderersDescriptor(
                pool.getActiveCount(),
                pool.getIdleCount(),
                pool.getWaitingCount(),
                pool.getStuckCount(),
                pool.getMaxSize(),
                members);
    }
}
