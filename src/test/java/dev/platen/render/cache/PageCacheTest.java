package dev.platen.render.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.render.RenderProperties;
import dev.platen.testing.FakeClock;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PageCacheTest {

    private static final String HIT = "Platen; hit";
    private static final FakeClock clock = new FakeClock("2030-06-01T12:00:00Z");

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .replace("site.xml", "<site ", "<site languages='en fr' ")
            .addPage("echo", "<param name='q'/>", TestSite.createPrintingStylesheet("q lang", "$lang, $q"))
            .addPage("now", "", TestSite.createPrintingStylesheet("", "current-dateTime()"))
            .addPage("random", "", TestSite.createPrintingStylesheet("", "random-number-generator()?number"))
            .addPage("today", "", TestSite.createPrintingStylesheet("today", "$today"))
            .addPage(
                    "file",
                    "",
                    TestSite.createPrintingStylesheet(
                            "", "if (doc-available('../data/a.xml')) then doc('../data/a.xml') else 'none'"))
            .addPage("text", "", TestSite.createPrintingStylesheet("", "unparsed-text('../data/a.txt')"))
            .write("data/a.txt", "one");

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(site.getRoot(), clock);

    private static String getCacheStatus(String path, String... headers) {
        return platen.get(path, headers).assertOk().getHeader("Cache-Status");
    }

    @Test
    void defaultSizeIsBoundedByHeapShare() {
        assertThat(new RenderProperties.Pages(null).computeSizeBytes(128L << 20))
                .isEqualTo(16L << 20);
        assertThat(new RenderProperties.Pages(null).computeSizeBytes(1L << 30)).isEqualTo(64L << 20);
    }

    @Test
    void keysEntriesByGenerationLanguageAndDeclaredParameters() {
        assertThat(getCacheStatus("/echo?q=a")).isEqualTo("Platen; fwd=miss; stored");
        assertThat(getCacheStatus("/echo?utm=1&q=a")).isEqualTo(HIT);
        assertThat(platen.getPage("/echo?q=b")).isEqualTo("en b");
        assertThat(platen.getPage("/echo?q=a", "Accept-Language", "fr")).isEqualTo("fr a");

        platen.refresh();
        assertThat(getCacheStatus("/echo?q=a")).isNotEqualTo(HIT);
    }

    @Test
    void aboveAQuarterOfItsSizeAPageIsStoredFromItsSecondRequestUntilTheRefresh() throws IOException {
        try (TestSite small = TestSite.createMinimal()
                        .addPage("echo", "<param name='q'/>", TestSite.createPrintingStylesheet("q", "$q"));
                RunningPlaten server = RunningPlaten.start(small, "platen.page-cache.size=128KB")) {
            IntStream.range(0, 300).forEach(n -> server.getPage("/echo?q=" + n));

            assertThat(server.getBean(PageCache.class).getSizeBytes()).isBetween(32 * 1024L, 40 * 1024L);
            assertThat(Stream.generate(() -> server.get("/echo?q=new").getHeader("Cache-Status"))
                            .limit(3))
                    .containsExactly("Platen; fwd=miss", "Platen; fwd=miss; stored", HIT);
            server.refresh();
            assertThat(server.get("/echo?q=newer").getHeader("Cache-Status")).endsWith("stored");
        }
    }

    @Test
    void doesNotCacheNondeterministicPages() {
        String before = platen.getPage("/now");
        clock.advance(Duration.ofSeconds(1));

        assertThat(Instant.parse(platen.getPage("/now")))
                .isEqualTo(Instant.parse(before).plusSeconds(1));
        platen.getPage("/random");
        assertThat(getCacheStatus("/random")).isEqualTo("Platen; fwd=miss");
    }

    @Test
    void expiresPageThatUsesTodayWhenDateChanges() {
        LocalDate today = LocalDate.parse(platen.getPage("/today"));
        assertThat(getCacheStatus("/today")).isEqualTo(HIT);

        clock.advance(Duration.ofDays(1));
        assertThat(platen.getPage("/today")).isEqualTo(today.plusDays(1).toString());
    }

    @Test
    void invalidatesPageWhenFileDependencyChanges() throws IOException {
        assertThat(platen.getPage("/file")).isEqualTo("none");
        site.write("data/a.xml", "<a>one</a>");
        await().untilAsserted(() -> assertThat(platen.getPage("/file")).isEqualTo("one"));
        await().untilAsserted(() -> assertThat(getCacheStatus("/file")).isEqualTo(HIT));

        FileTime time = Files.getLastModifiedTime(site.resolvePath("data/a.xml"));
        site.write("data/a.xml", "<a>two</a>");
        Files.setLastModifiedTime(site.resolvePath("data/a.xml"), time);
        await().untilAsserted(() -> assertThat(platen.getPage("/file")).isEqualTo("two"));

        site.delete("data/a.xml");
        await().untilAsserted(() -> assertThat(platen.getPage("/file")).isEqualTo("none"));
    }

    @Test
    void invalidatesPageWhenTextFileChanges() {
        assertThat(platen.getPage("/text")).isEqualTo("one");
        site.write("data/a.txt", "two");
        await().untilAsserted(() -> assertThat(platen.getPage("/text")).isEqualTo("two"));
    }
}
