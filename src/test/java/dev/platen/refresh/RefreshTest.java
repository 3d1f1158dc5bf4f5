package dev.platen.refresh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.site.ArmedGenerationHolder;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.saxon.CompiledStylesheet;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RefreshTest {

    @AutoClose
    static final TestSite site = TestSite.createMinimal();

    @AutoClose
    static final RunningPlaten platen =
            RunningPlaten.start(site, "platen.renderers.min=4", "platen.renderers.max=4", "platen.renderers.wait=60s");

    @BeforeEach
    void resetToMinimalSite() throws IOException {
        Stream.of("pages", "xsl", "strings", "navigation.xml", "data", "public").forEach(site::delete);
        try (TestSite minimal = TestSite.createMinimal()) {
            site.copy(minimal.getRoot(), "");
        }
        platen.refresh();
    }

    /** Writes {@code version} into each type of file that a page depends on. */
    private static void writeVersion(long version) {
        site.write("site.xml", "<site stylesheet='xsl/site.xsl'><setting name='n'>" + version + "</setting></site>")
                .write("strings/en.xml", "<strings><string key='n'>" + version + "</string></strings>")
                .write("navigation.xml", "<navigation><mode id='" + version + "'/></navigation>")
                .write("xsl/n.xml", "<n>" + version + "</n>")
                .write("pages/index.xml", "<page><param name='q'/><content>" + version + "</content></page>")
                .write(
                        "xsl/site.xsl",
                        TestSite.createPrintingStylesheet(
                                "site navigation",
                                version + ", $site, $navigation//@id, p:string('n'), doc('n.xml'), /"));
    }

    @Test
    void requestsSeeOneCurrentGenerationDuringRefreshes() throws Exception {
        AtomicLong armed = new AtomicLong(
                platen.getActuator("refresh").getJson().get("generation").asLong() + 1);
        writeVersion(armed.get());
        platen.refresh();
        long finalGeneration = armed.get() + 200;
        CompletableFuture<Void> refreshes = CompletableFuture.runAsync(() -> {
            try {
                while (armed.get() < finalGeneration) {
                    writeVersion(armed.get() + 1);
                    armed.set(platen.refresh().getJson().get("generation").asLong());
                }
            } finally {
                armed.set(finalGeneration);
            }
        });

        List<Set<Long>> observedGenerations = ConcurrentRunner.runConcurrently(32, () -> {
            Set<Long> generations = new HashSet<>();
            for (int n = 0; !refreshes.isDone(); n++) {
                long minGeneration = armed.get();
                TestResponse page = platen.get("/?q=" + (n % 2 == 0 ? "cached" : UUID.randomUUID()))
                        .assertOk();
                String generation = page.getHeader("Platen-Generation");
                assertThat(page.getText().split(" ", -1)).hasSize(6).containsOnly(generation);
                assertThat(Long.parseLong(generation)).isGreaterThanOrEqualTo(minGeneration);
                generations.add(Long.parseLong(generation));
                // Leaves CPU time for the refreshes.
                Thread.sleep(20);
            }
            return generations;
        });

        refreshes.join();
        assertThat(observedGenerations.stream().flatMap(Set::stream).distinct().count())
                .isGreaterThan(20);
    }

    @Test
    void idleRendererFiresOnceForSeveralGenerations() {
        site.addPage("a", "", TestSite.createPrintingStylesheet("", "'a'"));
        platen.refresh();
        platen.getPage("/a");
        long firedGeneration = getNewestRendererGeneration();
        long fireCount = getFireCount();

        site.addPage("a", "", TestSite.createPrintingStylesheet("", "'b'"));
        IntStream.range(0, 3).forEach(n -> platen.refresh());

        assertThat(getNewestRendererGeneration()).isEqualTo(firedGeneration);
        assertThat(platen.getPage("/a")).isEqualTo("b");
        assertThat(getNewestRendererGeneration()).isEqualTo(firedGeneration + 3);
        assertThat(getFireCount()).isEqualTo(fireCount + 1);
    }

    @Test
    void idleRendererDoesNotRetainReplacedGeneration() {
        site.addPage("a", "", TestSite.createPrintingStylesheet("", "'a'"));
        platen.refresh();
        platen.getPage("/a");
        WeakReference<Object> stylesheet = new WeakReference<>(platen.getBean(ArmedGenerationHolder.class)
                .getGeneration()
                .xmlCache()
                .getStylesheet("xsl/a.xsl", FileAccessScope.PAGE)
                .getOrThrow()
                .executable());
        WeakReference<Object> generation =
                new WeakReference<>(platen.getBean(ArmedGenerationHolder.class).getGeneration());

        site.addPage("a", "", TestSite.createPrintingStylesheet("", "'b'"));
        IntStream.range(0, 3).forEach(n -> platen.refresh());

        await().until(() -> {
            System.gc();
            return stylesheet.get() == null && generation.get() == null;
        });
    }

    private static long getNewestRendererGeneration() {
        return platen.getActuator("renderers")
                .getJson()
                .get("renderers")
                .valueStream()
                .mapToLong(renderer -> renderer.get("generation").asLong())
                .max()
                .orElseThrow();
    }

    private static long getFireCount() {
        return platen.getActuator("metrics/platen.renderers.fires")
                .getJson()
                .at("/measurements/0/value")
                .asLong();
    }

    @Test
    void editTakesEffectOnlyAfterRefresh() throws IOException {
        site.addPage("unvisited", "", TestSite.createPrintingStylesheet("", "doc('word.xml')"))
                .write("xsl/word.xml", "<a>old</a>");
        platen.refresh();

        site.write("xsl/word.xml", "<a>new</a>").write("pages/added.xml", "<page><content>added</content></page>");
        Files.setLastModifiedTime(site.resolvePath("xsl/word.xml"), FileTime.fromMillis(0));
        assertThat(platen.getPage("/unvisited")).isEqualTo("old");
        assertThat(platen.get("/added").getStatus()).isEqualTo(404);

        assertThat(platen.refresh().getJson().get("changed")).hasToString("[\"pages/added.xml\",\"xsl/word.xml\"]");
        assertThat(platen.getPage("/unvisited")).isEqualTo("new");
        assertThat(platen.getPage("/added")).isEqualTo("added");
    }

    @Test
    void reusesUnchangedCompiledStylesheet() {
        Supplier<CompiledStylesheet> compiled = () -> platen.getBean(ArmedGenerationHolder.class)
                .getGeneration()
                .xmlCache()
                .getStylesheet("xsl/site.xsl", FileAccessScope.PAGE)
                .getOrThrow();
        CompiledStylesheet before = compiled.get();

        site.replace("pages/index.xml", "home", "away").replace("xsl/site.xsl", "string", "string");
        platen.refresh();

        assertThat(compiled.get()).isSameAs(before);
    }

    @Test
    void rejectsMalformedFileWithItsLocation() {
        TestResponse rejection = refreshWithMalformedPage();

        assertThat(rejection.getStatus()).isEqualTo(422);
        assertThat(rejection.getText()).contains("\"file\":\"pages/index.xml\",\"line\":2,\"column\":23,\"message\":");
    }

    @Test
    void servesPreviousGenerationAfterRejection() {
        refreshWithMalformedPage();

        assertThat(platen.getPage("/")).isEqualTo("home");
    }

    @Test
    void endpointReportsLastRejection() {
        TestResponse rejection = refreshWithMalformedPage();

        assertThat(platen.getActuator("refresh").getJson().at("/lastRefusal/problems"))
                .isEqualTo(rejection.getJson().get("problems"));
    }

    private static TestResponse refreshWithMalformedPage() {
        site.write("pages/index.xml", "<page>\n  <content>new</contnet>\n</page>");
        return platen.tryRefresh();
    }

    @Test
    void rejectsRefreshWithoutSiteXml() {
        site.delete("site.xml");

        assertThat(platen.getRefreshErrors()).containsExactly("site.xml:1: there is no file site.xml");
        assertThat(platen.get("/xsl/site.xsl").getStatus()).isEqualTo(404);
    }

    @Test
    void triggerFileCausesRefresh() {
        for (String word : List.of("created", "touched")) {
            site.write("pages/index.xml", "<page><content>" + word + "</content></page>")
                    .write("refresh.trigger", "");
            await().untilAsserted(() -> assertThat(platen.getPage("/")).isEqualTo(word));
        }
    }

    @Test
    void validatesStylesheetReferencedOnlyByDocument() {
        site.write("pages/post.xml", "<page document='data/{id}.xml'><param name='id'/></page>")
                .write("data/a.xml", "<?xml-stylesheet type='text/xsl' href='../xsl/post.xsl'?><a/>")
                .write("xsl/post.xsl", TestSite.createPrintingStylesheet("", "1 +"));

        assertThat(platen.getRefreshErrors()).singleElement().asString().startsWith("xsl/post.xsl:1:");
    }

    @Test
    void importedContentStylesheetReloadsWithoutRefresh() {
        servePageImportingContent();

        site.write("data/part.xsl", TestSite.createPrintingStylesheet("", "'two'"));

        await().untilAsserted(() -> assertThat(platen.getPage("/a")).isEqualTo("two"));
    }

    @Test
    void malformedContentStylesheetFallsBackToLastValidVersion() {
        servePageImportingContent();
        site.write("data/part.xsl", TestSite.createPrintingStylesheet("", "'two'"));
        await().untilAsserted(() -> assertThat(platen.getPage("/a")).isEqualTo("two"));

        site.write("data/part.xsl", "<half");

        await().untilAsserted(() -> {
            assertThat(platen.getPage("/a")).isEqualTo("two");
            assertThat(platen.getActuator("refresh")
                            .getJson()
                            .at("/contentProblems/0/file")
                            .asString())
                    .isEqualTo("data/part.xsl");
        });
    }

    private static void servePageImportingContent() {
        site.write("data/part.xsl", TestSite.createPrintingStylesheet("", "'one'"))
                .addPage("a", "", TestSite.createStylesheet("<xsl:import href='../data/part.xsl'/>"));
        platen.refresh();
        assertThat(platen.getPage("/a")).isEqualTo("one");
    }

    @Test
    void rejectsLastValidVersionThatIncludesChangedStylesheet() {
        site.write("xsl/site.xsl", TestSite.createStylesheet("<xsl:include href='../data/theme.xsl'/>"))
                .write("data/theme.xsl", TestSite.createStylesheet("<xsl:include href='../xsl/base.xsl'/>"))
                .write("xsl/base.xsl", TestSite.createPrintingStylesheet("", "'old'"));
        platen.refresh();
        site.write("data/theme.xsl", "<broken");
        platen.refresh();
        assertThat(platen.getPage("/")).isEqualTo("old");

        site.write("xsl/base.xsl", TestSite.createPrintingStylesheet("", "'new'"));
        assertThat(platen.getRefreshErrors()).singleElement().asString().startsWith("data/theme.xsl:1:");
    }

    @Test
    void excludesBackupFilesFromSnapshot() {
        ArmedGenerationHolder armed = platen.getBean(ArmedGenerationHolder.class);
        String digest = armed.getGeneration().files().application().getDigest();

        Stream.of(
                        "strings/en.xml.bak",
                        "strings/en.xml~",
                        "strings/#en.xml#",
                        "pages/index.xml.orig",
                        "pages/index.xml.BAK",
                        "xsl/site.xsl.swp",
                        "migrations/V1__one.sql~")
                .forEach(path -> site.write(path, "left behind"));

        assertThat(platen.refresh().getJson().get("changed")).isEmpty();
        assertThat(armed.getGeneration().files().application().getDigest()).isEqualTo(digest);
    }
}
