package dev.platen.xml.saxon;

import static java.util.Objects.requireNonNull;

import dev.platen.memory.HeapGuard;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import net.sf.saxon.om.NamespaceUri;
import org.springframework.util.ReflectionUtils;

/**
 * Limits and sweeps the static map in which Saxon interns every namespace URI for the life of the process. Saxon
 * compares the interned objects by identity, so an entry may be removed only when it is unreferenced. Thread-safe.
 */
public final class NamespaceRegistry {

    private static final int MAX_URI_COUNT = 20_000;
    private static final int MAX_CHARACTER_COUNT = 2_000_000;

    /** New tasks block for this long while a sweep waits for the running ones. */
    private static final Duration TASK_DRAIN_TIMEOUT = Duration.ofMillis(500);

    public static final String LIMIT_MESSAGE = "a new namespace URI exceeds the limit of " + MAX_URI_COUNT + " URIs or "
            + MAX_CHARACTER_COUNT + " characters from requests and upstreams";

    private static final Map<String, NamespaceUri> INTERNED = getSaxonMap();

    /** Saxon's own URIs, and those that the site's files declare. They are never removed. */
    private static final Set<String> PINNED = ConcurrentHashMap.newKeySet();

    /** The length of the URIs admitted since the last sweep. Excludes computed URIs, for which Saxon has no hook. */
    private static final AtomicLong admittedCharacterCount = new AtomicLong();

    /** The unpinned entries that were in use at the last sweep. */
    private static volatile int survivorCount;

    private static volatile long survivorCharacterCount;

    private static volatile boolean sweepRequested;

    static {
        PINNED.addAll(INTERNED.keySet());
    }

    private NamespaceRegistry() {}

    @SuppressWarnings("unchecked")
    private static Map<String, NamespaceUri> getSaxonMap() {
        Field field = requireNonNull(ReflectionUtils.findField(NamespaceUri.class, "stringToNamespaceUri"));
        ReflectionUtils.makeAccessible(field);
        return (Map<String, NamespaceUri>) requireNonNull(ReflectionUtils.getField(field, null));
    }

    /** Whether a parser may pass {@code uri} to Saxon. */
    public static boolean admitUri(String uri) {
        if (NamePoolLimiter.isUnlimited()) {
            PINNED.add(NamespaceUri.of(uri).toString());
            return true;
        }
        return INTERNED.containsKey(uri.strip())
                || (getNewUriCount() < MAX_URI_COUNT
                        && admittedCharacterCount.addAndGet(uri.length()) <= MAX_CHARACTER_COUNT);
    }

    static boolean isInterned(String uri) {
        return INTERNED.containsKey(uri.strip());
    }

    static boolean hasCapacity(long uriCount, long characterCount) {
        return uriCount == 0
                || (getNewUriCount() + uriCount <= MAX_URI_COUNT
                        && admittedCharacterCount.get() + characterCount <= MAX_CHARACTER_COUNT);
    }

    /** Returns the fraction of the whole capacity that these new URIs need. */
    static double computeFraction(long uriCount, long characterCount) {
        return Math.max((double) uriCount / MAX_URI_COUNT, (double) characterCount / MAX_CHARACTER_COUNT);
    }

    /** Makes {@link #isFull} true until the next sweep. */
    static void requestSweep() {
        sweepRequested = true;
    }

    /** Whether the URIs added since the last sweep have reached a limit. */
    public static boolean isFull() {
        return sweepRequested
                || getNewUriCount() >= MAX_URI_COUNT
                || admittedCharacterCount.get() > MAX_CHARACTER_COUNT
                || countUnpinnedCharacters() - survivorCharacterCount > MAX_CHARACTER_COUNT;
    }

    /**
     * Removes each unpinned URI that a garbage collection finds unreferenced. A lookup during the collection would
     * intern a second object for a live URI, so no {@link HeapGuard} task runs meanwhile.
     *
     * @return false if nothing was removed because a task is still running
     */
    public static boolean trySweepUnreferencedUris() {
        return HeapGuard.tryRunExclusively(TASK_DRAIN_TIMEOUT, NamespaceRegistry::sweepUnreferencedUris);
    }

    private static void sweepUnreferencedUris() {
        List<WeakReference<NamespaceUri>> removed = removeUnpinnedUris();
        System.gc();
        for (WeakReference<NamespaceUri> reference : removed) {
            NamespaceUri survivor = reference.get();
            if (survivor != null) {
                INTERNED.put(survivor.toString(), survivor);
            }
        }
        survivorCount = INTERNED.size() - PINNED.size();
        survivorCharacterCount = countUnpinnedCharacters();
        admittedCharacterCount.set(0);
        sweepRequested = false;
    }

    private static List<WeakReference<NamespaceUri>> removeUnpinnedUris() {
        List<WeakReference<NamespaceUri>> removed = new ArrayList<>();
        INTERNED.forEach((text, uri) -> {
            if (!PINNED.contains(text)) {
                removed.add(new WeakReference<>(uri));
                INTERNED.remove(text);
            }
        });
        return removed;
    }

    private static int getNewUriCount() {
        return INTERNED.size() - PINNED.size() - survivorCount;
    }

    private static long countUnpinnedCharacters() {
        return INTERNED.keySet().stream()
                .filter(text -> !PINNED.contains(text))
                .mapToLong(String::length)
                .sum();
    }
}
