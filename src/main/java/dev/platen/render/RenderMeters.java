package dev.platen.render;

import dev.platen.render.cache.PageCache;
import dev.platen.render.pool.RendererPool;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.stereotype.Component;

/** {@code platen.renderers.*} and {@code platen.pages.*}. */
@Component
record RenderMeters(RendererPool pool, PageCache cache) implements MeterBinder {

    @Override
    public void bindTo(MeterRegistry meters) {
        meters.gauge("platen.renderers.active", pool, RendererPool::getActiveCount);
        meters.gauge("platen.renderers.idle", pool, RendererPool::getIdleCount);
        meters.gauge("platen.renderers.waiting", pool, RendererPool::getWaitingCount);
        meters.gauge("platen.renderers.stuck", pool, RendererPool::getStuckCount);
        meters.gauge("platen.renderers.max", pool, RendererPool::getMaxSize);
        meters.more().counter("platen.renderers.fires", Tags.empty(), pool, RendererPool::getFireCount);
        meters.more().counter("platen.renderers.refusals", Tags.empty(), pool, RendererPool::getRejectionCount);

        meters.more().counter("platen.pages.hits", Tags.empty(), cache, PageCache::getHitCount);
        meters.more().counter("platen.pages.misses", Tags.empty(), cache, PageCache::getMissCount);
        meters.gauge("platen.pages.entries", cache, PageCache::getEntryCount);
        meters.gauge("platen.pages.bytes", cache, PageCache::getSizeBytes);
    }
}
