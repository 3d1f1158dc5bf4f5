package dev.platen.verification;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static dev.platen.testing.TestSite.createStylesheet;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.platen.render.DedicatedRenderer;
import dev.platen.render.PagePipeline;
import dev.platen.render.RenderInput;
import dev.platen.render.SourceDocument;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.PageRequest;
import dev.platen.testing.MockUpstream;
import dev.platen.testing.RunningPlaten;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.WhitespaceRule;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import net.sf.saxon.s9api.XdmNode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** The check with pages and sources that never finish, on a node with one renderer for which no request waits. */
@Tag("slow")
@ExtendWith(OutputCaptureExtension.class)
class CheckLimitsTest {

    private static final String ENDLESS_STYLESHEET = createStylesheet("""
            <xsl:template match='/'><xsl:message>loop started</xsl:message><xsl:call-template name='loop'/></xsl:template>
            <xsl:template name='loop'><xsl:call-template name='loop'/></xsl:template>""");

    @AutoClose
    static final CheckedSite checked = CheckedSite.start(
            "platen.refresh.check.timeout=1s",
            "platen.render.timeout=1500ms",
            "platen.renderers.max=1",
            "platen.renderers.wait=0",
            "platen.page-cache.size=0");

    static final RunningPlaten platen = checked.platen();

    @BeforeEach
    void resetSite() {
        checked.resetSite();
    }

    @Test
    void servesRequestsWhileRejectingEndlessLoop(CapturedOutput log) {
        platen.getPage("/");
        int logOffset = log.length();
        checked.files().write("xsl/site.xsl", ENDLESS_STYLESHEET);

        CompletableFuture<List<String>> errors = CompletableFuture.supplyAsync(platen::getRefreshErrors);
        await().atMost(Duration.ofSeconds(30)).until(() -> log.toString().indexOf("loop started", logOffset) >= 0);

        assertThat(platen.getPage("/")).isEqualTo("home");
        assertThat(errors.join())
                .containsExactly("xsl/site.xsl:2: GET / would no longer render: the render took longer than"
                        + " platen.render.timeout (1500ms)");
    }

    @Test
    void abandonsRenderThatCannotBeCancelled() {
        PageRequest request = new SampledPage.Fixed("/")
                .createRequest(platen.getBean(ArmedGenerationHolder.class).getGeneration());
        RenderInput input = platen.getBean(PagePipeline.class).prepareInput(request);
        CompletableFuture<XdmNode> blockedDocument = new CompletableFuture<>();
        SourceDocument blocking = new SourceDocument() {
            @Override
            public StylesheetChain loadStylesheets(Transformation transformation) {
                return input.source().loadStylesheets(transformation);
            }

            @Override
            public XdmNode loadDocument(Transformation transformation, WhitespaceRule strippingRule) {
                return blockedDocument.join();
            }
        };
        DedicatedRenderer renderer =
                platen.getBean(DedicatedRenderer.Factory.class).createRenderer();

        try {
            assertThatThrownBy(() -> renderer.render(new RenderInput(request, blocking, input.inputs()), null))
                    .hasMessageContaining("pages/index.xml:1:1: the render runs past platen.render.timeout");
            assertThat(renderer.render(input, null).getBody()).asString(UTF_8).isEqualTo("home");
        } finally {
            blockedDocument.cancel(false);
        }
    }

    @Test
    void skipsUnchangedPageThatWasSlow() {
        checked.files().addPage("endless", "", ENDLESS_STYLESHEET);
        assertThat(platen.refresh().getJson().at("/check/warnings")).hasSize(1);

        assertThat(platen.refresh().getJson().get("check")).hasToString("{\"checked\":1,\"skipped\":1}");
    }

    /** Arms a book whose transformation never ends. Its page sorts before the other pages. */
    private static void armEndlessBook() {
        checked.files()
                .write("pages/a-book.xml", "<page stylesheet='xsl/book.xsl' result-document='a.html'/>")
                .write("xsl/book.xsl", ENDLESS_STYLESHEET);
        platen.refresh();
    }

    private static boolean isRenderRunning() {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().equals("dedicated-render"));
    }

    @Test
    void cancelsBookAtCheckTimeout() {
        armEndlessBook();
        checked.files().replace("xsl/book.xsl", "loop started", "edited");

        assertThat(platen.refresh().getJson().get("check")).hasToString("{\"checked\":1,\"skipped\":1}");
        await().atMost(Duration.ofSeconds(30)).until(() -> !isRenderRunning());
    }

    @Test
    void checksOtherPagesBeforeBook() {
        armEndlessBook();
        checked.files()
                .replace("pages/a-book.xml", "a.html", "b.html")
                .write("xsl/site.xsl", createPrintingStylesheet("", "/page + 1"));

        assertThat(platen.getRefreshErrors()).singleElement().asString().contains("GET / would no longer render");
    }

    @Test
    void rejectsErrorInBookThatIsSlowerThanCheck() {
        armEndlessBook();
        checked.files().write("xsl/book.xsl", createPrintingStylesheet("", "/page + 1"));

        assertThat(platen.getRefreshErrors()).singleElement().asString().contains("GET /a-book would no longer render");
    }

    @Test
    void armsWithoutWaitingForSourceThatHangs() {
        CompletableFuture<Void> released = new CompletableFuture<>();
        try (MockUpstream upstream = new MockUpstream()) {
            upstream.setHandler("/", exchange -> released.join());
            checked.writeSiteDefinition(
                    "<source name='a' timeout='1h'><http url='" + upstream.getUrl() + "/'/></source>");
            checked.files().addPage("a", "<data source='a'/>", createPrintingStylesheet("a", "$a"));

            try {
                assertThat(platen.refresh().getJson().at("/check/skipped").asInt())
                        .isPositive();
            } finally {
                released.complete(null);
            }
        }
    }
}
