package dev.platen.verification;

import dev.platen.site.Generation;
import dev.platen.site.PageRequest;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.pages.RequiredRoles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.stereotype.Component;

/**
 * A sample of the requests that this node has served: a small ring buffer for each page template, so that a crawler on
 * one page displaces no other. Thread-safe.
 *
 * <p>A full buffer takes one new request per second, so nearly every call only reads: it takes no lock and allocates
 * nothing.
 */
@Component
@ConditionalOnWebApplication
public final class RecentPages {

    static final int REQUESTS_PER_TEMPLATE = 4;

    /** The documents of {@code public/} share one buffer, since there may be any number. */
    private static final int PUBLIC_REQUESTS = 32;

    private static final String PUBLIC_KEY = "public/";
    private static final int MAX_REQUEST_CHARACTERS = 512;
    private static final long WRITE_INTERVAL_NANOS = Duration.ofSeconds(1).toNanos();

    private final Map<String, RingBuffer> buffers = new ConcurrentHashMap<>();
    private final LongSupplier nanoClock;

    RecentPages() {
        this(System::nanoTime);
    }

    RecentPages(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    /** Records a GET that was answered with a page. */
    public void recordRequest(PageRequest request) {
        PageDefinition page = request.page();
        String key = page.hasTemplate() ? page.file() : PUBLIC_KEY;
        RingBuffer buffer = buffers.get(key);
        if (buffer == null) {
            buffer = buffers.computeIfAbsent(
                    key, unused -> new RingBuffer(page.hasTemplate() ? REQUESTS_PER_TEMPLATE : PUBLIC_REQUESTS));
        }
        long nowNanos = nanoClock.getAsLong();
        boolean isDue = buffer.writeCount == 0 || nowNanos - buffer.lastServedNanos >= WRITE_INTERVAL_NANOS;
        if (isDue) {
            buffer.lastServedNanos = nowNanos;
        }
        if ((isDue || buffer.writeCount < buffer.requests.length())
                && page.roles().equals(RequiredRoles.EVERYONE)
                && !buffer.containsRequest(request)
                && countCharacters(request) <= MAX_REQUEST_CHARACTERS) {
            buffer.addRequest(request);
        }
    }

    private static int countCharacters(PageRequest request) {
        return request.localizedPath().path().length()
                + request.arguments().listPairs().stream()
                        .mapToInt(String::length)
                        .sum();
    }

    /** Returns the latest request of each page, the most recently served page first, then the next of each page. */
    List<SampledPage> listRequests() {
        long nowNanos = nanoClock.getAsLong();
        List<RingBuffer> latestFirst = buffers.values().stream()
                .map(buffer -> Map.entry(nowNanos - buffer.lastServedNanos, buffer))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
        List<SampledPage> requests = new ArrayList<>();
        for (int age = 0; age < PUBLIC_REQUESTS; age++) {
            for (RingBuffer buffer : latestFirst) {
                SampledPage request = buffer.getByAge(age);
                if (request != null) {
                    requests.add(request);
                }
            }
        }
        return requests;
    }

    /** Discards the requests of the templates that {@code generation} does not have. */
    void retainTemplates(Generation generation) {
        buffers.keySet()
                .removeIf(key -> !key.equals(PUBLIC_KEY) && generation.files().getVersion(key) == null);
    }

    private static final class RingBuffer {

        final AtomicReferenceArray<SampledPage.@Nullable Recent> requests;
        volatile long writeCount;

        /** Accurate to {@link #WRITE_INTERVAL_NANOS}. */
        volatile long lastServedNanos;

        RingBuffer(int capacity) {
            requests = new AtomicReferenceArray<>(capacity);
        }

        boolean containsRequest(PageRequest request) {
            for (int index = 0; index < requests.length(); index++) {
                SampledPage.Recent stored = requests.get(index);
                if (stored != null
                        && stored.path().equals(request.localizedPath())
                        && stored.arguments().equals(request.arguments())) {
                    return true;
                }
            }
            return false;
        }

        synchronized void addRequest(PageRequest request) {
            requests.set(
                    (int) (writeCount % requests.length()),
                    new SampledPage.Recent(request.localizedPath(), request.arguments(), request.authority()));
            writeCount++;
        }

        /** {@code age} 0 is the latest request. */
        @Nullable
        SampledPage getByAge(int age) {
            return age < requests.length()
                    ? requests.get(Math.floorMod(writeCount - 1 - age, requests.length()))
                    : null;
        }
    }
}
