package dev.platen.pdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests that FOP's layout is cancelled. */
@Tag("slow")
class PdfTimeoutTest {

    /** The stylesheet ends at once, but the layout of the static content on every page would take many minutes. */
    @Test
    void layoutStopsAfterTheRenderTimeout() throws IOException {
        try (TestSite site = TestSite.createMinimal()) {
            PdfTestSite.addPage(
                    site,
                    "pages",
                    "<xsl:for-each select='1 to xs:integer($value)'><block break-before='page'>a</block></xsl:for-each>");
            String header =
                    "<static-content flow-name='xsl-region-before'><xsl:for-each select='1 to xs:integer($value)'><block>a b c d</block></xsl:for-each></static-content>";
            site.replace("xsl/pages.xsl", "<region-body/>", "<region-body/><region-before extent='9mm'/>")
                    .replace("xsl/pages.xsl", "<flow ", header + "<flow ");
            try (RunningPlaten platen = RunningPlaten.start(site, "platen.render.timeout=1s")) {
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> platen.get("/pages?value=1").getStatus() == 200);

                assertThat(platen.get("/pages?value=5000").getStatus()).isEqualTo(503);

                await().atMost(Duration.ofSeconds(30)).until(() -> !isFopRunning());
            }
        }
    }

    /** Each group uses the previous one ten times. */
    @Test
    void svgExpansionStopsAfterTheRenderTimeout() throws IOException {
        String groups = IntStream.range(0, 9)
                .mapToObj(index -> "<g id='u%d'>%s</g>"
                        .formatted(
                                index + 1,
                                "<use xlink:href='#u%d'/>".formatted(index).repeat(10)))
                .collect(Collectors.joining());
        String svg = "<svg " + PdfTestSite.SVG_NAMESPACES
                + " width='9' height='9'><rect id='u0' width='1' height='1'/>%s</svg>";
        try (TestSite site = TestSite.createMinimal()
                .write("data/small.svg", svg.formatted(""))
                .write("data/nested.svg", svg.formatted(groups))) {
            PdfTestSite.addPage(site, "image", "<block><external-graphic src='data/{$value}.svg'/></block>");
            try (RunningPlaten platen = RunningPlaten.start(site, "platen.render.timeout=1s")) {
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> platen.get("/image?value=small").getStatus() == 200);

                assertThat(platen.get("/image?value=nested").getStatus()).isEqualTo(503);

                await().atMost(Duration.ofSeconds(30)).until(() -> !isFopRunning());
            }
        }
    }

    private static boolean isFopRunning() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .anyMatch(frame -> frame.getClassName().startsWith("org.apache.fop."));
    }
}
