package dev.platen.ids;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.platen.database.Database;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Allocates positive 64-bit IDs that are unique within an ID class across threads, processes and restarts. IDs increase
 * within a thread and may have gaps. A class is created on first use; its name is case-insensitive.
 *
 * <p>Thread-safe, and independent of the caller's transaction. This is hi/lo allocation: a dedicated thread and
 * connection prefetch blocks of IDs, so a call takes no lock and does not access the database.
 */
public final class GlobalIds implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(GlobalIds.class);

    /** The maximum number of IDs per call. */
    public static final int MAX_COUNT = 10_000;

    static final int MAX_CLASSES = 1_000;

    private static final Pattern CLASS_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_.-]{0,99}");

    private final IdBlockRepository repository;
    private final IdMeters meters;
    private final Duration maxWait;
    private final ScheduledThreadPoolExecutor fetcher;

    /** Keyed by lower-case class name. Reads take no lock; insertions hold this object's monitor. */
    private final Map<String, IdAllocator> allocators = new ConcurrentHashMap<>();

    public GlobalIds(Database database, IdProperties properties, MeterRegistry registry) {
        this.repository = new IdBlockRepository(
                database.createDedicatedPool("ids"), database::syncCommits, properties.blockSize());
        this.meters = new IdMeters(registry);
        this.maxWait = properties.maxWait();
        CustomizableThreadFactory threadFactory = new CustomizableThreadFactory("platen-ids-");
        threadFactory.setDaemon(true);
        this.fetcher = new ScheduledThreadPoolExecutor(1, threadFactory, new DiscardPolicy());
        fetcher.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /**
     * Allocates one ID.
     *
     * @throws IllegalArgumentException if {@code className} is invalid or would exceed the limit on classes
     * @throws IdsUnavailableException if no ID is available within {@code platen.ids.wait}
     */
    public long next(String className) {
        return getAllocator(className).next();
    }

    /** Allocates from 1 to {@link #MAX_COUNT} IDs in ascending order. Throws as {@link #next(String)} does. */
    public long[] next(String className, int count) {
        if (count < 1 || count > MAX_COUNT) {
            throw new IllegalArgumentException("The count must be from 1 to " + MAX_COUNT + ", not " + count + ".");
        }
        return getAllocator(className).next(count);
    }

    /**
     * Ensures that this process allocates only IDs greater than {@code id} from now on, for a table that already has
     * rows. Does not wait for the database. Every node must call it, because each has its own reserved blocks.
     */
    public void skipPast(String className, long id) {
        getAllocator(className).skipPast(Math.min(id, IdBlockRepository.MAX_ID));
    }

    /** Reserves a block for each class in {@code global_ids}, waiting up to {@code platen.ids.wait}. */
    void prefetchBlocks() {
        for (String name : repository.findClassNames(MAX_CLASSES)) {
            try {
                getAllocator(name).prefetchFirstBlock();
            } catch (IllegalArgumentException e) {
                log.warn("Ignoring the row \"{}\" in global_ids. {}", name, e.getMessage());
            }
        }
        // The fetcher runs tasks in order, so this one completes after the prefetches.
        CompletableFuture.runAsync(() -> {}, fetcher)
                .completeOnTimeout(null, maxWait.toMillis(), MILLISECONDS)
                .join();
    }

    List<IdClassDescriptor> describeClasses() {
        return allocators.values().stream()
                .map(IdAllocator::toDescriptor)
                .sorted(Comparator.comparing(IdClassDescriptor::name))
                .toList();
    }

    private IdAllocator getAllocator(String className) {
        IdAllocator existing = allocators.get(className);
        if (existing == null) {
            existing = allocators.get(className.toLowerCase(Locale.ROOT));
        }
        return existing != null ? existing : addAllocator(className);
    }

    private synchronized IdAllocator addAllocator(String className) {
        if (!CLASS_NAME.matcher(className).matches()) {
            throw new IllegalArgumentException("A class name starts with a letter from A to Z, and has up to 100 "
                    + "such letters, digits, dots, hyphens and underscores.");
        }
        return allocators.computeIfAbsent(className.toLowerCase(Locale.ROOT), name -> {
            if (allocators.size() >= MAX_CLASSES) {
                throw new IllegalArgumentException(
                        "Cannot create the ID class \"" + name + "\": the limit is " + MAX_CLASSES + " classes.");
            }
            IdAllocator allocator = new IdAllocator(name, repository, fetcher, System::nanoTime, maxWait);
            meters.registerMeters(name, allocator);
            return allocator;
        });
    }

    @Override
    public void close() {
        fetcher.shutdown();
    }
}
