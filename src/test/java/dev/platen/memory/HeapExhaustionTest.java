package dev.platen.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.PlatenProcess;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** One process with a heap of 256 MB, exhausted repeatedly. The last test ends it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class HeapExhaustionTest {

    private static final String OUT_OF_MEMORY = ": out of memory (max heap=";
    private static final String STRINGS = "count(reverse((1 to $kb) ! string-join(('" + "x".repeat(1024) + "', .))))";

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write(
                    "pages/length.xml",
                    "<page document='data/{name}.xml' stylesheet='xsl/length.xsl'><param name='name'/></page>")
            .write("xsl/length.xsl", TestSite.createPrintingStylesheet("", "sum(//text() ! string-length())"))
            .addPage("echo", "<param name='q'/>", TestSite.createPrintingStylesheet("q", "$q"))
            .addPage("strings", "<param name='kb' type='integer'/>", TestSite.createPrintingStylesheet("kb", STRINGS))
            .addPage(
                    "sort",
                    "<param name='n' type='integer'/>",
                    TestSite.createPrintingStylesheet("n", "sort(1 to $n)[last()]"))
            .addPage("catch", "<param name='kb' type='integer'/>", TestSite.createStylesheet("""
                    <xsl:param name="kb"/><xsl:output method="text"/>
                    <xsl:template match="/">
                      <xsl:try><xsl:value-of select="%s"/><xsl:catch>caught</xsl:catch></xsl:try>
                    </xsl:template>""".formatted(STRINGS)));

    @AutoClose
    static PlatenProcess platen;

    @BeforeAll
    static void startServer() throws IOException {
        platen = PlatenProcess.start(
                site,
                "platen.render.timeout=120s",
                "platen.renderers.max=8",
                "spring.main.sources=" + FaultInjector.class.getName());
    }

    /** Asserts that uncached pages are served for as long as {@code action} runs. */
    private static void runUnderLoad(Runnable action) {
        CompletableFuture<Void> result = CompletableFuture.runAsync(action, task -> new Thread(task).start());
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(3))
                .until(() -> {
                    String query = Long.toString(System.nanoTime());
                    assertThat(platen.getPage("/echo?q=" + query)).isEqualTo(query);
                    return result.isDone();
                });
        result.join();
    }

    @Test
    void pageThatExhaustsTheHeapFailsAloneRepeatedly() throws IOException {
        runUnderLoad(() -> {
            for (int attempt = 0; attempt < 3; attempt++) {
                assertThat(platen.get("/strings?kb=400000").getStatus()).isEqualTo(503);
            }
        });

        assertThat(platen.getOutput())
                .contains("pages/strings.xml was aborted" + OUT_OF_MEMORY)
                .doesNotContain("Java heap space");
    }

    @Test
    void sortOfALongRangeIsAbortedAlone() throws IOException {
        runUnderLoad(
                () -> assertThat(platen.get("/sort?n=50000000").getStatus()).isEqualTo(503));

        assertThat(platen.getOutput()).contains("pages/sort.xml was aborted" + OUT_OF_MEMORY);
        assertThat(platen.getPage("/sort?n=3")).isEqualTo("3");
    }

    @Test
    void largePageThatFitsIsServed() {
        assertThat(platen.getPage("/strings?kb=100000")).isEqualTo("100000");
    }

    @Test
    void xslTryDoesNotCatchHeapExhaustion() {
        assertThat(platen.get("/catch?kb=400000").getStatus()).isEqualTo(503);
    }

    private static void assertServedOrRejected(String name, int expectedLength) throws IOException {
        TestResponse response = platen.get("/length?name=" + name);
        if (response.getStatus() == 200) {
            assertThat(response.getText()).isEqualTo(Integer.toString(expectedLength));
        } else {
            assertThat(response.getStatus()).isEqualTo(503);
            assertThat(platen.getOutput()).containsPattern("pages/length.xml was aborted.*: out of memory");
        }
    }

    @Test
    void textNodeWithASupplementaryCharacterIsServedOrRejected() throws IOException {
        int length = (32 << 20) - 100;
        site.write("data/emoji.xml", "<a>" + "x".repeat(length - 1) + "😀</a>");

        assertServedOrRejected("emoji", length);
    }

    @Test
    void concurrentLargeDocumentsAreServedOrRejected() throws Exception {
        String document = "<a>" + ("<p>€" + "x".repeat(999) + "</p>").repeat(30_000) + "</a>";
        for (int index = 0; index < 4; index++) {
            site.write("data/large" + index + ".xml", document);
        }
        AtomicInteger nextIndex = new AtomicInteger();

        ConcurrentRunner.runConcurrently(4, () -> {
            assertServedOrRejected("large" + nextIndex.getAndIncrement(), 30_000_000);
            return true;
        });

        // Sequentially they all fit, regardless of the cache's contents.
        for (int index = 0; index < 4; index++) {
            assertThat(platen.getPage("/length?name=large" + index)).isEqualTo("30000000");
        }
    }

    @Test
    void refreshThatDoesNotFitIsRejectedWhileTheOldGenerationServes() {
        // Each stylesheet retains its own copy of the included text.
        site.write(
                "xsl/big/library.xsl",
                TestSite.createStylesheet("<xsl:template match='/'>" + "x".repeat(1 << 20) + "</xsl:template>"));
        for (int index = 0; index < 300; index++) {
            site.write("xsl/big/" + index + ".xsl", TestSite.createStylesheet("<xsl:include href='library.xsl'/>"))
                    .write("pages/big/" + index + ".xml", "<page stylesheet='xsl/big/" + index + ".xsl'/>");
        }

        runUnderLoad(() -> {
            List<String> diagnostics = platen.getRefreshErrors();
            assertThat(diagnostics).singleElement().asString().contains("does not fit in the heap" + OUT_OF_MEMORY);
        });

        site.delete("pages/big").delete("xsl/big");
        platen.refresh();
    }

    @Test
    void refreshTriggerSurvivesAnError() {
        site.write(FaultInjector.FAILING_FILE, "").write("refresh.trigger", "1");
        await().atMost(Duration.ofMinutes(1)).until(() -> platen.getOutput().contains(FaultInjector.ERROR_MESSAGE));

        site.delete(FaultInjector.FAILING_FILE)
                .write("pages/added.xml", "<page><content>added</content></page>")
                .write("refresh.trigger", "22");

        await().atMost(Duration.ofMinutes(1)).until(() -> platen.get("/added").getStatus() == 200);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void processExitsWhenTheHeapStaysExhausted() throws IOException {
        CompletableFuture<?> unused = CompletableFuture.runAsync(() -> platen.get("/?" + FaultInjector.LEAK_PARAMETER));

        assertThat(platen.awaitExit()).isEqualTo(FatalErrorHandler.EXIT_CODE);
        assertThat(platen.getOutput()).contains("FATAL: exiting with code 3");
    }
}
