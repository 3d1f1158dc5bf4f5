package dev.platen.proxy;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.platen.memory.EvictableCache;
import dev.platen.memory.HeapBudget;
import dev.platen.memory.HeapGuard;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.Header;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/**
 * A private HTTP cache (RFC 9111) for each client, of the resources that transformations read. The key contains every
 * request header that identifies a client, so no entry is shared across credentials, and {@code Vary} holds. Thread-safe.
 */
final class ResourceCache implements EvictableCache {

    private static final long CAPACITY_BYTES = HeapBudget.UPSTREAM_RESOURCES.getBytes() / 2;
    private static final int ENTRY_OVERHEAD_BYTES = 1024;

    /** Bounds heuristic freshness, so that an edit of an old stylesheet appears soon. */
    private static final Duration MAX_HEURISTIC_LIFETIME = Duration.ofSeconds(10);

    private static final Pattern MAX_AGE = Pattern.compile("max-age=\"?(\\d{1,12})\"?");

    record Key(HttpUrl url, String requestHeaders) {
        static String formatHeaders(List<Header> headers) {
            StringBuilder text = new StringBuilder();
            headers.forEach(header -> text.append(header.getName())
                    .append(':')
                    .append(header.getValue())
                    .append('\n'));
            return text.toString();
        }
    }

    /** {@code lifetime} applies again after a 304 that states none. */
    record Entry(
            UpstreamResource.Found resource,
            @Nullable String etag,
            @Nullable String lastModified,
            Duration lifetime,
            Instant expiry) {}

    private final Clock clock;
    private final Cache<Key, Entry> entries = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(CAPACITY_BYTES)
            .weigher((Key key, Entry entry) -> ENTRY_OVERHEAD_BYTES
                    + 2 * key.url().getRequestTarget().length()
                    + 2 * entry.resource().uri().length()
                    + key.requestHeaders().length()
                    + (int) entry.resource().body().size())
            .build();

    ResourceCache(Clock clock) {
        this.clock = clock;
        HeapGuard.registerCache(this);
    }

    @Nullable
    Entry findEntry(Key key) {
        return entries.getIfPresent(key);
    }

    boolean isFresh(Entry entry) {
        return clock.instant().isBefore(entry.expiry());
    }

    void removeEntry(Key key) {
        entries.invalidate(key);
    }

    /** Stores {@code resource} if {@code response} allows it. Even a stale entry predicts the next response. */
    void storeResponse(Key key, UpstreamResource.Found resource, UpstreamExchange response) throws IOException {
        Set<String> vary = ProxyHeaders.parseTokens(response.getHeaderValues(HttpHeaders.VARY));
        String etag = response.getHeader(HttpHeaders.ETAG);
        String lastModified = response.getHeader(HttpHeaders.LAST_MODIFIED);
        Duration explicitLifetime = findExplicitLifetime(response);
        Duration lifetime = explicitLifetime == null ? computeHeuristicLifetime(response) : explicitLifetime;
        if (response.getStatus() != HttpStatus.OK.value()
                || !isStorable(response)
                || vary.contains("*")
                || vary.contains("referer")
                || resource.body().size() > CAPACITY_BYTES / 4) {
            removeEntry(key);
            return;
        }
        UpstreamResource.Found copy = new UpstreamResource.Found(
                resource.uri(), resource.charset(), resource.body().copyToHeap(), resource.version());
        entries.put(key, new Entry(copy, etag, lastModified, lifetime, computeExpiry(lifetime, response)));
    }

    /** Renews {@code entry} after the 304 {@code response}. */
    void renewEntry(Key key, Entry entry, UpstreamExchange response) {
        if (!isStorable(response)) {
            removeEntry(key);
            return;
        }
        Duration lifetime = requireNonNullElse(findExplicitLifetime(response), entry.lifetime());
        entries.put(
                key,
                new Entry(
                        entry.resource(),
                        entry.etag(),
                        entry.lastModified(),
                        lifetime,
                        computeExpiry(lifetime, response)));
    }

    /** A response that starts a session belongs to one user, whom the request's headers did not yet identify. */
    private static boolean isStorable(UpstreamExchange response) {
        return response.getHeader(HttpHeaders.SET_COOKIE) == null
                && !parseDirectives(response).contains("no-store");
    }

    private static Set<String> parseDirectives(UpstreamExchange response) {
        return ProxyHeaders.parseTokens(response.getHeaderValues(HttpHeaders.CACHE_CONTROL));
    }

    private @Nullable Duration findExplicitLifetime(UpstreamExchange response) {
        Set<String> directives = parseDirectives(response);
        if (directives.contains("no-cache") || "no-cache".equalsIgnoreCase(response.getHeader(HttpHeaders.PRAGMA))) {
            return Duration.ZERO;
        }
        for (String directive : directives) {
            Matcher maxAge = MAX_AGE.matcher(directive);
            if (maxAge.matches()) {
                return Duration.ofSeconds(Long.parseLong(maxAge.group(1)));
            }
        }
        String expires = response.getHeader(HttpHeaders.EXPIRES);
        if (expires == null) {
            return null;
        }
        Instant expiry = DateUtils.parseStandardDate(expires);
        return expiry == null ? Duration.ZERO : Duration.between(getDate(response), expiry);
    }

    /** A tenth of the time since the last modification, as in browsers. */
    private Duration computeHeuristicLifetime(UpstreamExchange response) {
        Instant lastModified = parseDate(response, HttpHeaders.LAST_MODIFIED);
        if (lastModified == null) {
            return Duration.ZERO;
        }
        Duration lifetime = Duration.between(lastModified, getDate(response)).dividedBy(10);
        return lifetime.compareTo(MAX_HEURISTIC_LIFETIME) > 0 ? MAX_HEURISTIC_LIFETIME : lifetime;
    }

    private Instant computeExpiry(Duration lifetime, UpstreamExchange response) {
        String age = requireNonNullElse(response.getHeader(HttpHeaders.AGE), "");
        return clock.instant().plus(lifetime).minusSeconds(age.matches("\\d{1,12}") ? Long.parseLong(age) : 0);
    }

    private Instant getDate(UpstreamExchange response) {
        return requireNonNullElse(parseDate(response, HttpHeaders.DATE), clock.instant());
    }

    private static @Nullable Instant parseDate(UpstreamExchange response, String header) {
        String value = response.getHeader(header);
        return value == null ? null : DateUtils.parseStandardDate(value);
    }

    @Override
    public long evictEntries() {
        long evictedBytes =
                entries.policy().eviction().orElseThrow().weightedSize().orElse(0);
        entries.invalidateAll();
        return evictedBytes;
    }
}
