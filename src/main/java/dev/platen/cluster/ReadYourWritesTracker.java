package dev.platen.cluster;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.platen.sources.SourceChange;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/**
 * Read-your-writes consistency on a node that a write has not been replicated to yet. The client carries the
 * invalidation as a token, so the node neither queries nor waits. A token invalidates its source at most once.
 */
final class ReadYourWritesTracker {

    /** Far longer than the replication delay and the expected clock skew between nodes. */
    static final Duration TOKEN_LIFETIME = Duration.ofMinutes(1);

    /** The maximum length of all tokens together, so that the cookie fits a proxy's header buffer. */
    private static final int MAX_TOKENS_LENGTH = 1_000;

    private record TokenKey(String node, String source) {}

    private final NodeId nodeId;
    private final Consumer<SourceChange> sources;
    private final Clock clock;
    private final AtomicLong lastTokenNumber = new AtomicLong();
    private final LongAdder appliedCount = new LongAdder();

    /** The highest token number applied. That invalidation also followed the commits of all lower numbers. */
    private final Cache<TokenKey, Long> appliedNumbers = createExpiringCache();

    /** For each node ID, the token number up to which its invalidations have been replicated through the database. */
    private final Cache<String, Long> replicatedNumbers = createExpiringCache();

    ReadYourWritesTracker(NodeId nodeId, Consumer<SourceChange> sources, Clock clock) {
        this.nodeId = nodeId;
        this.sources = sources;
        this.clock = clock;
    }

    private static <K> Cache<K, Long> createExpiringCache() {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .expireAfterWrite(TOKEN_LIFETIME.multipliedBy(2))
                .build();
    }

    /** Returns the tokens for the client that caused {@code invalidation}. Only the newest token per source is kept. */
    List<InvalidationToken> createTokens(SourceChange invalidation, List<InvalidationToken> existingTokens) {
        long number = lastTokenNumber.accumulateAndGet(getCurrentMicros(), (last, now) -> Math.max(last + 1, now));
        Map<String, InvalidationToken> tokens = new LinkedHashMap<>();
        SourceChangeKey.of(invalidation)
                .forEach(key -> tokens.put(key.source(), new InvalidationToken(nodeId.value(), number, key.source())));
        existingTokens.stream().filter(this::isUnexpired).forEach(token -> tokens.putIfAbsent(token.source(), token));
        int length = tokens.values().stream()
                .mapToInt(token -> token.format().length())
                .sum();
        return length <= MAX_TOKENS_LENGTH
                ? List.copyOf(tokens.values())
                : List.of(new InvalidationToken(nodeId.value(), number, SourceChangeKey.ALL_SQL.source()));
    }

    /** After this returns, no source caches a value from before the writes that {@code tokens} represent. */
    void applyTokens(List<InvalidationToken> tokens) {
        for (InvalidationToken token : tokens) {
            if (!nodeId.matches(token.node()) && isUnexpired(token) && !wasReplicated(token)) {
                // Atomic, so that a concurrent request with the same token waits until the invalidation completes.
                appliedNumbers.asMap().compute(new TokenKey(token.node(), token.source()), (key, appliedNumber) -> {
                    if (appliedNumber != null && appliedNumber >= token.number()) {
                        return appliedNumber;
                    }
                    sources.accept(token.toChangeKey().toChange());
                    appliedCount.increment();
                    return token.number();
                });
            }
        }
    }

    long getLastTokenNumber() {
        return lastTokenNumber.get();
    }

    void recordReplicatedNumber(String node, long number) {
        replicatedNumbers.put(node, number);
    }

    /** A redundant invalidation is harmful: during an outage the source could not be reloaded. */
    private boolean wasReplicated(InvalidationToken token) {
        Long replicatedNumber = replicatedNumbers.getIfPresent(token.node());
        return replicatedNumber != null && replicatedNumber >= token.number();
    }

    private boolean isUnexpired(InvalidationToken token) {
        return getCurrentMicros() - token.number() < TimeUnit.MICROSECONDS.convert(TOKEN_LIFETIME);
    }

    private long getCurrentMicros() {
        return TimeUnit.MILLISECONDS.toMicros(clock.millis());
    }

    long getAppliedCount() {
        return appliedCount.sum();
    }
}
