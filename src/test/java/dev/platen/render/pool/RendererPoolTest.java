package dev.platen.render.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.platen.render.Renderer;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.Generation;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.PlatenProcess;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RendererPoolTest {

    /** Runs for many seconds within one expression, which has no cancellation checkpoint. */
    private static final String UNSTOPPABLE = "count((1 to $n)[. mod 7 = 8])";

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .addPage("fresh", "<param name='q'/>", TestSite.createPrintingStylesheet("q", "$q"))
            .addPage(
                    "endless",
                    "",
                    TestSite.createStylesheet(
                            "<xsl:template match='/' name='t'><xsl:call-template name='t'/></xsl:template>"))
            .addPage("stuck", "<param name='n' type='integer'/>", TestSite.createPrintingStylesheet("n", UNSTOPPABLE))
            .addPage("nested", "<param name='n' type='integer'/>", TestSite.createStylesheet("""
                    <xsl:param name="n"/><xsl:output method="text"/>
                    <xsl:template match="/" name="t">
                      <xsl:param name="left" select="$n"/>
                      <xsl:if test="$left != 0">
                        <xsl:call-template name="t"><xsl:with-param name="left" select="$left - 1"/></xsl:call-template>x</xsl:if>
                    </xsl:template>"""));

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            site,
            "platen.renderers.min=1",
            "platen.renderers.max=2",
            "platen.renderers.wait=300ms",
            "platen.render.timeout=3s",
            "platen.page-cache.size=0");

    private static int getRendererCount(String state) {
        return platen.getActuator("renderers").getJson().get(state).asInt();
    }

    @Test
    void exhaustedPoolReturns503AfterMaxWait() throws Exception {
        RendererPool pool = platen.getBean(RendererPool.class);
        Generation generation = platen.getBean(ArmedGenerationHolder.class).getGeneration();
        List<Renderer> borrowed = List.of(pool.borrow(generation), pool.borrow(generation));
        try {
            long start = System.nanoTime();
            assertThat(ConcurrentRunner.runConcurrently(8, () -> platen.get("/fresh")))
                    .allSatisfy(response -> {
                        assertThat(response.getStatus()).isEqualTo(503);
                        assertThat(response.getHeader("Retry-After")).isEqualTo("1");
                    });
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(300));
            assertThatThrownBy(() -> pool.borrow(generation))
                    .hasMessageStartingWith(
                            "Timed out after 300ms waiting for a renderer (active=2, max=2, waiting=0).");
            assertThat(platen.getActuator("renderers").getJson().get("renderers"))
                    .hasSize(2);
        } finally {
            borrowed.forEach(pool::release);
        }
        assertThat(platen.getPage("/fresh?q=again")).isEqualTo("again");
    }

    @Test
    @SuppressWarnings("NullAway") // A null generation makes Renderer.fireFor throw.
    void failureToFireReleasesRenderer() {
        RendererPool pool = platen.getBean(RendererPool.class);

        for (int attempt = 0; attempt <= pool.getMaxSize(); attempt++) {
            assertThatThrownBy(() -> pool.borrow(null)).isInstanceOf(NullPointerException.class);
        }

        assertThat(pool.getIdleCount()).isEqualTo(pool.getRenderers().size());
        assertThat(platen.getPage("/fresh?q=again")).isEqualTo("again");
    }

    @Test
    void timeoutReleasesRenderer() {
        assertThat(platen.get("/endless").getStatus()).isEqualTo(503);
        await().until(() -> getRendererCount("active") == 0);
        assertThat(platen.getPage("/fresh?q=again")).isEqualTo("again");
    }

    @Test
    void rendersRecursionDeeperThanTheDefaultStack() {
        assertThat(platen.getPage("/nested?n=10000")).hasSize(10_000);
    }

    /** The timeout is long, so that the stack always overflows first. */
    @Test
    void unboundedRecursionFailsWith500() throws IOException {
        try (TestSite copy = TestSite.createEmpty().copy(site.getRoot(), "");
                RunningPlaten server = RunningPlaten.start(copy, "platen.render.timeout=10m")) {
            assertThat(server.get("/nested?n=-1").getStatus()).isEqualTo(500);
            assertThat(server.getBean(RendererPool.class).getActiveCount()).isZero();
        }
    }

    @Test
    void sizeZeroDisablesPageCache() {
        platen.getPage("/fresh");
        assertThat(platen.get("/fresh").getHeader("Cache-Status")).isEqualTo("Platen; fwd=miss");
    }

    /** In a process of its own, since nothing else can end the render. */
    @Test
    void livenessFailsWhenAllRenderersAreStuck() throws IOException {
        try (TestSite copy = TestSite.createEmpty().copy(site.getRoot(), "");
                PlatenProcess process =
                        PlatenProcess.start(copy, "platen.renderers.max=1", "platen.render.timeout=1s")) {
            assertThat(process.getActuator("health/liveness").getStatus()).isEqualTo(200);

            assertThat(process.get("/stuck?n=2000000000").getStatus()).isEqualTo(503);

            assertThat(process.getActuator("renderers").getJson().get("stuck").asInt())
                    .isEqualTo(1);
            assertThat(process.getActuator("health/liveness").getStatus()).isEqualTo(503);
        }
    }
}
