package dev.platen.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.sources.SourceChange;
import dev.platen.testing.FakeClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReadYourWritesTrackerTest {

    private final FakeClock clock = new FakeClock("2030-01-01T00:00:00Z");
    private final List<SourceChange> invalidations = new ArrayList<>();
    private final ReadYourWritesTracker reader = new ReadYourWritesTracker(NodeId.random(), invalidations::add, clock);
    private final ReadYourWritesTracker writer = new ReadYourWritesTracker(NodeId.random(), change -> {}, clock);
    private final InvalidationCookieCodec codec = new InvalidationCookieCodec("key".getBytes(UTF_8));

    private static SourceChange createInvalidation(String... sources) {
        return new SourceChange(SourceChange.Action.INVALIDATE, Set.of(sources));
    }

    @Test
    void appliesOnlyTokensNewerThanLastApplied() {
        List<InvalidationToken> older = writer.createTokens(createInvalidation("a"), List.of());
        List<InvalidationToken> newer = writer.createTokens(createInvalidation("a"), List.of());

        List.of(newer, newer, older).forEach(reader::applyTokens);
        assertThat(invalidations).containsExactly(createInvalidation("a"));

        reader.applyTokens(writer.createTokens(createInvalidation("a"), List.of()));
        assertThat(invalidations).hasSize(2);
    }

    @Test
    void tracksAppliedTokensPerSource() {
        List<InvalidationToken> first = writer.createTokens(createInvalidation("a"), List.of());

        reader.applyTokens(writer.createTokens(createInvalidation("b"), List.of()));
        reader.applyTokens(first);

        assertThat(invalidations).containsExactly(createInvalidation("b"), createInvalidation("a"));
    }

    @Test
    void retainsTokensFromOtherNodes() {
        ReadYourWritesTracker third = new ReadYourWritesTracker(NodeId.random(), change -> {}, clock);

        reader.applyTokens(
                third.createTokens(createInvalidation("b"), writer.createTokens(createInvalidation("a"), List.of())));

        assertThat(invalidations).containsExactlyInAnyOrder(createInvalidation("a"), createInvalidation("b"));
    }

    @Test
    void ignoresExpiredAndLocalTokens() {
        List<InvalidationToken> old = writer.createTokens(createInvalidation("a"), List.of());
        clock.advance(ReadYourWritesTracker.TOKEN_LIFETIME);

        reader.applyTokens(old);
        reader.applyTokens(reader.createTokens(createInvalidation("b"), old));

        assertThat(invalidations).isEmpty();
    }

    @Test
    void ignoresOnlyReplicatedTokens() {
        List<InvalidationToken> received = writer.createTokens(createInvalidation("a"), List.of());
        reader.recordReplicatedNumber(received.get(0).node(), writer.getLastTokenNumber());

        reader.applyTokens(writer.createTokens(createInvalidation("b"), received));

        assertThat(invalidations).containsExactly(createInvalidation("b"));
    }

    @Test
    void oversizedTokenListInvalidatesAllSqlSources() {
        String[] many = IntStream.range(0, 100).mapToObj(i -> "source" + i).toArray(String[]::new);

        reader.applyTokens(writer.createTokens(createInvalidation(many), List.of()));

        assertThat(invalidations).containsExactly(SourceChangeKey.ALL_SQL.toChange());
    }

    @Test
    void decodesOnlyCookieWithValidSignature() {
        List<InvalidationToken> tokens = writer.createTokens(
                createInvalidation("été"), writer.createTokens(SourceChangeKey.ALL_SQL.toChange(), List.of()));
        String value = codec.encode(tokens);

        assertThat(codec.decode(value)).hasSize(2).isEqualTo(tokens);
        assertThat(new InvalidationCookieCodec("other".getBytes(UTF_8)).decode(value))
                .isEmpty();
        for (int i = 0; i < value.length(); i++) {
            assertThat(codec.decode(value.substring(0, i))).isEmpty();
            char other = value.charAt(i) == 'A' ? 'B' : 'A';
            assertThat(codec.decode(value.substring(0, i) + other + value.substring(i + 1)))
                    .isEmpty();
        }
    }
}
