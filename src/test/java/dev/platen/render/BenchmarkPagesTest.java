package dev.platen.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import dev.platen.testing.Tools;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The benchmark counts only if its pages are right. */
class BenchmarkPagesTest {

    @Test
    void pagesEqualXsltprocOutput() throws Exception {
        Tools.requireProgram("xsltproc");
        try (TestSite site = TestSite.createMinimal()) {
            Tools.runProgram(
                    "python3", "bench/make-pages", site.resolvePath("data").toString(), "7");
            List<String> pages = List.of("article", "catalog", "report");
            pages.forEach(page -> site.write(
                    "pages/" + page + ".xml", "<page document='data/" + page + ".xml'><param name='q'/></page>"));

            try (RunningPlaten platen = RunningPlaten.start(site)) {
                for (String page : pages) {
                    for (String q : List.of("first", "second")) {
                        String expected = Tools.runProgram(
                                "xsltproc",
                                "--stringparam",
                                "q",
                                q,
                                site.resolvePath("data/" + page + ".xml").toString());
                        assertThat(stripPrologue(platen.getPage("/" + page + "?q=" + q)))
                                .isEqualTo(stripPrologue(expected));
                    }
                }
            }
        }
    }

    /** What comes before is the doctype and the charset, which each processor spells its own way. */
    private static String stripPrologue(String html) {
        return html.substring(html.indexOf("<title>")).strip();
    }
}
