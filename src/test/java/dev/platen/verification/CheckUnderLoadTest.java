package dev.platen.verification;

import static dev.platen.testing.TestSite.createStylesheet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Refreshes the sample site with the check enabled, while clients request each kind of page. */
@Tag("slow")
class CheckUnderLoadTest {

    private static final List<String> PATHS = List.of(
            "/",
            "/fr/journal",
            "/journal/platen",
            "/journal/notes/markdown",
            "/journal/search?q=refresh",
            "/tour/typefaces",
            "/account/sign-in",
            "/book/1.html",
            "/book/2.html",
            "/print");

    @AutoClose
    static final TestSite site = TestSite.createSample()
            .replace("site.xml", "<redirect", "<route path='/book/{*file}' page='pages/book.xml'/><redirect")
            .write(
                    "pages/book.xml",
                    "<page stylesheet='xsl/book.xsl' result-document='{file}'><param name='file'/></page>")
            .write("xsl/book.xsl", createStylesheet("""
                    <xsl:template match='/'><xsl:for-each select='1 to 2'>
                      <xsl:result-document href='{.}.html'><p>Chapter</p></xsl:result-document>
                    </xsl:for-each></xsl:template>"""))
            .write("pages/print.xml", "<page stylesheet='xsl/print.xsl' format='pdf'/>")
            .write("xsl/print.xsl", createStylesheet("""
                    <xsl:template match='/'><root xmlns='http://www.w3.org/1999/XSL/Format'>
                      <layout-master-set><simple-page-master master-name='a'><region-body/></simple-page-master></layout-master-set>
                      <page-sequence master-reference='a'><flow flow-name='xsl-region-body'><block>Text</block></flow></page-sequence>
                    </root></xsl:template>"""));

    /** The timeouts allow for an overloaded build machine. */
    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            site,
            "platen.refresh.check.max-pages=100",
            "platen.refresh.check.timeout=60s",
            "platen.render.timeout=60s",
            "platen.renderers.wait=60s");

    private static void refreshAndRejectBrokenLayout() {
        for (String stylesheet : List.of("xsl/layout.xsl", "xsl/book.xsl", "xsl/print.xsl")) {
            site.replace(stylesheet, "</xsl:stylesheet>", "<!-- edited --></xsl:stylesheet>");
        }
        assertThat(platen.refresh().getJson().get("check").has("warnings")).isFalse();

        site.replace("xsl/layout.xsl", "<h1>{$heading}", "<h1>{$heading + 1}");
        assertThat(platen.getRefreshErrors()).singleElement().asString().contains("would no longer render");
        site.replace("xsl/layout.xsl", "<h1>{$heading + 1}", "<h1>{$heading}");
    }

    @Test
    void failsNoRequestDuringArmedAndRejectedRefreshes() throws Exception {
        PATHS.forEach(path -> platen.get(path).assertOk());
        CompletableFuture<Void> refreshes = CompletableFuture.runAsync(() -> {
            refreshAndRejectBrokenLayout();
            refreshAndRejectBrokenLayout();
        });

        ConcurrentRunner.runConcurrently(4, () -> {
            do {
                for (String path : PATHS) {
                    platen.get(path).assertOk();
                    // Leaves CPU time for the refreshes.
                    Thread.sleep(20);
                }
            } while (!refreshes.isDone());
            return true;
        });

        refreshes.join();
        assertThat(platen.getActuator("errors").getJson().get("errors")).isEmpty();
    }
}
