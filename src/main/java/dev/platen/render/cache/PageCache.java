package dev.platen.render.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.platen.memory.CacheAdmissionFilter;
import dev.platen.memory.EvictableCache;
import dev.platen.memory.HeapBudget;
import dev.platen.memory.HeapGuard;
import dev.platen.refresh.RefreshListener;
import dev.platen.refresh.RefreshOrder;
import dev.platen.render.RenderInput;
import dev.platen.render.RenderProperties;
import dev.platen.render.RenderedPage;
import dev.platen.response.HeaderRules;
import dev.platen.site.Generation;
import dev.platen.site.PageRequest;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageArguments;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Caches rendered pages for as long as another render would produce the same bytes. An entry is keyed by its request,
 * and is stale once an input, a file that it read or, if it uses {@code $today}, the date has changed.
 */
@Component
public class PageCache implements RefreshListener, EvictableCache {

    /** The estimated overhead of an entry. */
    private static final int ENTRY_BYTES = 640;

    private record Key(long generation, String page, LocalizedPath localizedPath, PageArguments arguments) {

        static Key of(PageRequest request) {
            return new Key(
                    request.generation().number(), request.page().file(), request.localizedPath(), request.arguments());
        }

        int estimateBytes() {
            return 2 * localizedPath.path().length()
                    + arguments.listPairs().stream()
                            .mapToInt(pair -> 64 + 2 * pair.length())
                            .sum();
        }
    }

    private record Entry(RenderedPage page, Map<String, Object> versions) {

        /** Adds 33% to the body size for the compressed copy that most entries acquire. */
        int estimateBytes() {
            return ENTRY_BYTES
                    + page.getBody().length / 3 * 4
                    + HeaderRules.countBytes(page.getHeaders())
                    + page.getDependencies().estimateBytes();
        }
    }

    private final Cache<Key, Entry> pages;
    private final CacheAdmissionFilter admissionFilter = new CacheAdmissionFilter();
    private final boolean enabled;
    private final Clock clock;

    /** The size up to which a page is stored on its first request. */
    private final long unfilteredBytes;

    private final LongAdder hits = new LongAdder();
    private final LongAdder misses = new LongAdder();

    PageCache(RenderProperties properties, Clock clock) {
        long size = properties.pageCache().computeSizeBytes(HeapBudget.MAX_HEAP_BYTES);
        this.enabled = size > 0;
        this.clock = clock;
        this.unfilteredBytes = size / 4;
        this.pages = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(size)
                .weigher((Key key, Entry entry) -> key.estimateBytes() + entry.estimateBytes())
                .build();
        HeapGuard.registerCache(this);
    }

    /** Returns the cached page for {@code renderInput}, or null if it is absent or stale. */
    public @Nullable RenderedPage findPage(RenderInput renderInput) {
        if (renderInput.request().user().hasSession()) {
            return null;
        }
        Entry entry = enabled ? pages.getIfPresent(Key.of(renderInput.request())) : null;
        if (entry == null || !isFresh(entry, renderInput)) {
            misses.increment();
            return null;
        }
        hits.increment();
        return entry.page();
    }

    /** Stores {@code page} unless it is not repeatable or its user has a session. Returns whether it was stored. */
    public boolean putIfCacheable(RenderInput renderInput, RenderedPage page) {
        if (!enabled
                || !page.getDependencies().repeatable()
                || page.hasResultDocuments()
                || renderInput.request().user().hasSession()) {
            return false;
        }
        Key key = Key.of(renderInput.request());
        if (!admissionFilter.admits(key) && !pages.asMap().containsKey(key)) {
            return false;
        }
        pages.put(key, new Entry(page, renderInput.getInputVersions()));
        if (getSizeBytes() > unfilteredBytes) {
            admissionFilter.enableFiltering();
        }
        return true;
    }

    private boolean isFresh(Entry entry, RenderInput renderInput) {
        return entry.versions().equals(renderInput.getInputVersions())
                && entry.page().getDependencies().appliesToAuthority(renderInput.request())
                && entry.page()
                        .getDependencies()
                        .areCurrent(renderInput.request().generation().files(), clock);
    }

    /** Only frees memory: the generation is part of each key. */
    @Override
    public RefreshOrder getOrder() {
        return RefreshOrder.PAGE_CACHE;
    }

    @Override
    public void onArmed(Generation generation) {
        pages.invalidateAll();
        admissionFilter.disableFiltering();
    }

    @Override
    public long evictEntries() {
        long evictedBytes = getSizeBytes();
        pages.invalidateAll();
        return evictedBytes;
    }

    public long getHitCount() {
        return hits.sum();
    }

    public long getMissCount() {
        return misses.sum();
    }

    public long getEntryCount() {
        return pages.estimatedSize();
    }

    public long getSizeBytes() {
        return pages.policy().eviction().orElseThrow().weightedSize().orElse(0);
    }
}
