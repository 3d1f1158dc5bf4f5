package dev.platen.xml.saxon.optimizer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.testing.MemorySite;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.XmlEngine;
import dev.platen.xml.saxon.output.OutputBuffer;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;

class RequestIsolationTest {

    private static final int SEED_COUNT = Integer.getInteger("seeds", 1);
    private static final XmlEngine UNOPTIMIZED_ENGINE = new XmlEngine(List.of(), false);
    private static final String SOURCE = "data/orders.xml";
    private static final String STYLESHEET = "data/a.xsl";

    private final MemorySite site = new MemorySite();

    static List<RandomContexts.Channel> listChannels() {
        return RandomContexts.CHANNELS;
    }

    @ParameterizedTest
    @MethodSource("listChannels")
    void isolatesRequestDataInEveryContextChannel(RandomContexts.Channel channel) {
        RandomContexts.USERS.forEach(user -> site.withFile("data/" + user + ".xml", "<user>" + user + "</user>"));
        SharedXmlCache unoptimized = new SharedXmlCache(UNOPTIMIZED_ENGINE, site);
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            RandomContexts generator =
                    new RandomContexts(channel, 1000L * seed + listChannels().indexOf(channel));
            String stylesheet = generator.generateStylesheet();
            site.withFile(SOURCE, RandomContexts.DOCUMENT).withFile(STYLESHEET, stylesheet);
            for (String user : generator.generateRequests()) {
                assertThat(renderAs(user, site.getXmlCache()))
                        .as("seed %d, user %s: %s", seed, user, stylesheet)
                        .isEqualTo(renderAs(user, unoptimized))
                        .isEqualTo(generator.getExpectedOutput(user));
            }
        }
    }

    /** The year of the clock is 2001 plus the index of {@code user}. */
    private String renderAs(String user, SharedXmlCache xmlCache) {
        Instant now = Instant.parse((2001 + RandomContexts.USERS.indexOf(user)) + "-06-01T00:00:00Z");
        Transformation run = new Transformation(xmlCache, Clock.fixed(now, ZoneOffset.UTC), this);
        CompiledStylesheet stylesheet = run.getStylesheet(STYLESHEET, FileAccessScope.PAGE);
        OutputBuffer output = new OutputBuffer();
        run.run(
                        xmlCache.getDocument(SOURCE, stylesheet.getStrippingRule())
                                .getOrThrow(),
                        List.of(stylesheet),
                        FileAccessScope.PAGE,
                        name -> new XdmAtomicValue(user))
                .writeMarkup(output);
        return new String(output.toByteArray(), UTF_8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"leak-catch-variable", "leak-key-tunnel", "leak-func-tunnel"})
    void doesNotLeakDataToNextUser(String name) throws IOException {
        site.withFile(SOURCE, new ClassPathResource("memoization/orders.xml").getContentAsByteArray())
                .withFile(STYLESHEET, new ClassPathResource("memoization/" + name + ".xsl").getContentAsByteArray());
        assertThat(renderForUsers("ann", "bob")).containsExactly("ann-secret", "bob-secret");
    }

    @Test
    void aSortOrderTakenFromTheOuterFocusIsNotMemoized() {
        site.withFile(SOURCE, RandomContexts.DOCUMENT).withFile(STYLESHEET, MemorySite.createStylesheet("3.0", """
                <xsl:output method='text'/><xsl:param name='who'/><xsl:variable name='source' select='/'/>
                <xsl:template match='/'>
                  <xsl:for-each select="if ($who = 'ann') then 'ascending' else 'descending'">
                    <xsl:for-each select='$source/orders/order'>
                      <xsl:sort select='@owner' order='{.}'/>
                      <xsl:if test='position() = 1'><xsl:value-of select='@owner'/></xsl:if>
                    </xsl:for-each>
                  </xsl:for-each>
                </xsl:template>
                """));
        assertThat(renderForUsers("ann", "cy", "ann")).containsExactly("ann", "cy", "ann");
    }

    @Test
    void anIndexBuiltByACancelledRenderIsNotMemoized() {
        // The pattern must not treat the failure of the function's checkpoint as a mismatch.
        site.withFile(SOURCE, RandomContexts.DOCUMENT).withFile(STYLESHEET, MemorySite.createStylesheet("3.0", """
                <xsl:output method='text'/><xsl:param name='who'/>
                <xsl:function name='Q{f}test'><xsl:param name='n'/><xsl:sequence select='exists($n/@owner)'/></xsl:function>
                <xsl:key name='k' match='order[Q{f}test(.)]' use='1'/>
                <xsl:template match='/'><xsl:value-of select="count(key('k', 1 + 0 * year-from-date(current-date())))"/></xsl:template>
                """));
        CancellingClock clock = new CancellingClock(site);
        assertThatThrownBy(() -> site.render(clock.run, SOURCE, STYLESHEET))
                .hasMessageMatching("data/a.xsl:2:.*time limit");
        assertThat(renderForUsers("ann")).containsExactly("24");
    }

    /** Cancels its render at the point where the stylesheet reads the time. */
    private static final class CancellingClock extends Clock {

        final Transformation run;

        CancellingClock(MemorySite site) {
            run = new Transformation(site.getXmlCache(), this, site);
        }

        @Override
        public Instant instant() {
            run.cancel();
            return Instant.EPOCH;
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    }

    private List<String> renderForUsers(String... users) {
        return Stream.of(users)
                .map(user -> site.render(SOURCE, STYLESHEET, Map.of("who", user)))
                .toList();
    }
}
