package dev.platen.render;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.platen.concurrency.ConcurrencyLimiter;
import dev.platen.memory.EvictableCache;
import dev.platen.memory.HeapBudget;
import dev.platen.memory.HeapGuard;
import dev.platen.refresh.RefreshListener;
import dev.platen.site.Generation;
import dev.platen.site.PageRequest;
import dev.platen.site.SiteUser;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageArguments;
import java.time.Clock;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Caches the transformations of {@link ResultDocumentPage}s, and coalesces concurrent requests for one (single flight). A
 * request that waits holds no renderer.
 *
 * <p>Eviction is plain LRU, and retains the last {@value #MIN_ENTRIES} entries of any size: Caffeine could reject a new
 * entry, and each of its documents would then cost a transformation. For the same reason, a transformation that read the
 * clock is cached too.
 */
@Component
final class ResultDocumentCache implements RefreshListener, EvictableCache {

    private static final int MIN_ENTRIES = 2;

    /** Less than Tomcat's 200 threads, so that other pages are still served. */
    private static final int MAX_WAITING_REQUESTS = 128;

    private static final int ENTRY_BYTES = 1024;

    /**
     * Identifies a transformation.
     *
     * @param inputVersions part of the key, because a source can have another value for each user
     * @param user null unless the stylesheets read it
     */
    private record Key(
            long generation,
            String page,
            LocalizedPath path,
            PageArguments arguments,
            Map<String, Object> inputVersions,
            @Nullable SiteUser user) {

        Key withUser(@Nullable SiteUser other) {
            return new Key(generation, page, path, arguments, inputVersions, other);
        }
    }

    /** {@code page} is the principal result, and {@code startNanos} is when its transformation was requested. */
    private record Entry(RenderedPage page, @Nullable SiteUser user, long startNanos, long bytes) {}

    /** {@code request} is the one that runs the transformation. */
    private record RunningTransformation(PageRequest request, CompletableFuture<Entry> result) {}

    private final Clock clock;
    private final ConcurrencyLimiter requests = new ConcurrencyLimiter(MAX_WAITING_REQUESTS);
    private final ConcurrencyLimiter transformations;
    private final Map<Key, RunningTransformation> runningTransformations = new ConcurrentHashMap<>();

    @GuardedBy("this")
    private final Map<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

    @GuardedBy("this")
    private long totalBytes;

    ResultDocumentCache(RenderProperties properties, Clock clock) {
        this.clock = clock;
        this.transformations =
                new ConcurrencyLimiter(Math.max(1, properties.renderers().getEffectiveMax() / 2));
        HeapGuard.registerCache(this);
    }

    /**
     * Returns the principal result for {@code input}, from the cache or from {@code transformation}.
     *
     * @throws RenderUnavailableException if too many requests wait, or this one has waited for twice {@code timeout}
     */
    RenderedPage getOrTransform(RenderInput input, Duration timeout, Supplier<RenderedPage> transformation) {
        long arrivalNanos = System.nanoTime();
        PageRequest request = input.request();
        Key key = new Key(
                request.generation().number(),
                request.page().file(),
                request.localizedPath(),
                request.arguments(),
                input.getInputVersions(),
                null);
        Entry cached = findCurrentEntry(key, input);
        if (cached != null) {
            return cached.page();
        }
        if (!requests.tryAcquire()) {
            throw RenderUnavailableException.resultDocumentsBusy(
                    key.page(), MAX_WAITING_REQUESTS + " requests are already waiting");
        }
        try {
            long deadlineNanos = arrivalNanos + 2 * timeout.toNanos();
            while (true) {
                RunningTransformation own = new RunningTransformation(request, new CompletableFuture<>());
                RunningTransformation running = runningTransformations.putIfAbsent(key, own);
                if (running == null) {
                    return runTransformation(key, input, own, deadlineNanos, transformation)
                            .page();
                }
                Entry entry = awaitEntry(key, running, request, deadlineNanos);
                // A transformation that started earlier may have read a file before an edit that this client has seen.
                if (entry != null
                        && appliesTo(entry, input)
                        && (entry.startNanos() - arrivalNanos > 0 || isCurrent(entry, input))) {
                    return entry.page();
                }
            }
        } finally {
            requests.release();
        }
    }

    private Entry runTransformation(
            Key key,
            RenderInput input,
            RunningTransformation running,
            long deadlineNanos,
            Supplier<RenderedPage> transformation) {
        try {
            // Another transformation may have ended since the first lookup.
            Entry entry = findCurrentEntry(key, input);
            if (entry == null) {
                entry = createEntry(key, input, deadlineNanos, transformation);
                putEntry(key.withUser(entry.user()), entry);
            }
            runningTransformations.remove(key, running);
            running.result().complete(entry);
            return entry;
        } catch (RuntimeException | Error e) {
            runningTransformations.remove(key, running);
            running.result().completeExceptionally(e);
            throw e;
        }
    }

    private Entry createEntry(Key key, RenderInput input, long deadlineNanos, Supplier<RenderedPage> transformation) {
        long startNanos = System.nanoTime();
        if (!transformations.tryAcquire(Duration.ofNanos(deadlineNanos - startNanos))) {
            throw RenderUnavailableException.resultDocumentsBusy(
                    key.page(), "other transformations hold half of the renderers");
        }
        try {
            RenderedPage page = transformation.get();
            ResultDocumentSet documents = requireNonNull(page.getResultDocuments());
            int keyLength = key.path().path().length()
                    + String.join("", key.arguments().listPairs()).length();
            return new Entry(
                    page,
                    documents.readsUser() ? input.request().user() : null,
                    startNanos,
                    ENTRY_BYTES
                            + 2L * keyLength
                            + documents.estimateBytes()
                            + page.getDependencies().estimateBytes());
        } finally {
            transformations.release();
        }
    }

    /** Returns null if the transformation failed for another user or host, because its error may be specific to them. */
    private static @Nullable Entry awaitEntry(
            Key key, RunningTransformation running, PageRequest request, long deadlineNanos) {
        try {
            return running.result().get(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            if (!running.request().user().equals(request.user())
                    || !Objects.equals(running.request().authority(), request.authority())) {
                return null;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw RenderUnavailableException.resultDocumentsBusy(
                    key.page(), "the wait took twice platen.result-documents.timeout");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RenderUnavailableException.interrupted();
        }
    }

    private @Nullable Entry findCurrentEntry(Key key, RenderInput input) {
        Entry entry;
        synchronized (this) {
            entry = entries.get(key.withUser(input.request().user()));
            if (entry == null) {
                entry = entries.get(key);
            }
        }
        return entry != null && appliesTo(entry, input) && isCurrent(entry, input) ? entry : null;
    }

    private static boolean appliesTo(Entry entry, RenderInput input) {
        return (entry.user() == null || entry.user().equals(input.request().user()))
                && entry.page().getDependencies().appliesToAuthority(input.request());
    }

    private boolean isCurrent(Entry entry, RenderInput input) {
        return entry.page()
                .getDependencies()
                .areCurrent(input.request().generation().files(), clock);
    }

    private synchronized void putEntry(Key key, Entry entry) {
        Entry replaced = entries.put(key, entry);
        totalBytes += entry.bytes() - (replaced == null ? 0 : replaced.bytes());
        Iterator<Entry> oldestFirst = entries.values().iterator();
        while (totalBytes > HeapBudget.RESULT_DOCUMENTS.getBytes() && entries.size() > MIN_ENTRIES) {
            totalBytes -= oldestFirst.next().bytes();
            oldestFirst.remove();
        }
    }

    /** Only frees memory: the generation is part of each key. */
    @Override
    public void onArmed(Generation generation) {
        evictEntries();
    }

    @CanIgnoreReturnValue
    @Override
    public synchronized long evictEntries() {
        long evictedBytes = totalBytes;
        entries.clear();
        totalBytes = 0;
        return evictedBytes;
    }
}
