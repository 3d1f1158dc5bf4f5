package dev.platen.render;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static dev.platen.testing.TestSite.createStylesheet;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.Generation;
import dev.platen.site.PageInput;
import dev.platen.site.PageRequest;
import dev.platen.site.SiteUser;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageArguments;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.pages.RequestValues;
import dev.platen.site.routing.RouteTarget;
import dev.platen.testing.CommandResult;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ResultDocumentsTest {

    private static final String SPLIT = createStylesheet("""
            <xsl:param name='path'/><xsl:param name='file'/><xsl:output method='text'/>
            <xsl:template match='/'>
              <xsl:value-of select="'principal', $path, $file"/>
              <xsl:for-each select='//chapter'>
                <xsl:result-document href='{@href}'><xsl:value-of select='., $path, $file'/></xsl:result-document>
              </xsl:for-each>
              <xsl:result-document href='time.txt'><xsl:value-of select='current-dateTime()'/></xsl:result-document>
            </xsl:template>""");

    private static TestSite site;
    private static RunningPlaten platen;

    private static TestSite createSite() {
        return TestSite.createMinimal()
                .write("site.xml", """
                        <site stylesheet='xsl/site.xsl'>
                          <route path='/books/{name}/{*file}' page='pages/book.xml' export='books'/>
                          <route path='/old/{*file}' page='pages/old.xml'/>
                          <source name='books'><files glob='data/books/a.xml'/></source>
                        </site>""")
                .write("pages/book.xml", """
                        <page document='data/books/{name}.xml' stylesheet='xsl/split.xsl' result-document='{file}'>
                          <param name='name'/><param name='file' default='start.txt'/>
                        </page>""")
                .write("xsl/split.xsl", SPLIT)
                .write("data/books/a.xml", """
                        <book><chapter href='one.txt'>1</chapter><chapter href='sub/é 2.css'>2</chapter>
                          <chapter href='sub/start.txt'>3</chapter></book>""")
                .write(
                        "pages/old.xml",
                        "<page stylesheet='xsl/old.xsl' result-document='{file}'><param name='file'/></page>")
                .write("xsl/old.xsl", """
                        <xsl:stylesheet version='1.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'
                            xmlns:exsl='http://exslt.org/common' extension-element-prefixes='exsl'>
                          <xsl:output method='text'/>
                          <xsl:variable name='available' select="element-available('exsl:document')"/>
                          <xsl:template match='/'>
                            <xsl:value-of select='$available'/>
                            <exsl:document href='d/a.html' method='html'>
                              <p><xsl:text disable-output-escaping='yes'>&amp;nbsp;</xsl:text></p>
                              <exsl:document href='b.txt' method='text'>nested</exsl:document>
                              <xsl:fallback> fallback</xsl:fallback>
                            </exsl:document>
                          </xsl:template>
                        </xsl:stylesheet>""");
    }

    @BeforeAll
    static void startServer() {
        site = createSite()
                .replace("site.xml", "</site>", """
                        <route path='/sourced/{*file}' page='pages/sourced.xml'/>
                        <source name='note'><file path='data/notes/{*file}.xml'/></source></site>""")
                .write("pages/sourced.xml", """
                        <page stylesheet='xsl/sourced.xsl' result-document='{file}'>
                          <param name='file' default='a'/><param name='edition'/><data source='note'/>
                        </page>""")
                .write("xsl/sourced.xsl", createStylesheet("""
                        <xsl:param name='note'/><xsl:output method='text'/>
                        <xsl:template match='/'>
                          <xsl:result-document href='b'><xsl:value-of select='$note'/></xsl:result-document>
                        </xsl:template>"""))
                .write("data/notes/a.xml", "<note>default</note>")
                .write("data/notes/b.xml", "<note>requested</note>")
                .write("pages/ordinary.xml", "<page stylesheet='xsl/old.xsl'/>")
                .addPage(
                        "endless",
                        "",
                        createStylesheet(
                                "<xsl:template match='/' name='t'><xsl:call-template name='t'/></xsl:template>"))
                .replace("pages/endless.xml", "<page", "<page result-document='a.html'");
        platen =
                RunningPlaten.start(site, "platen.result-documents.max-size=1MB", "platen.result-documents.timeout=3s");
    }

    @AfterAll
    static void stopServer() throws IOException {
        platen.close();
        site.close();
    }

    private static long countTransformations() {
        return platen.getBean(MeterRegistry.class).find("platen.render").tag("page", "pages/book.xml").timers().stream()
                .mapToLong(Timer::count)
                .sum();
    }

    /** Renders without HTTP, so that a failure has its message. */
    private static void renderBook(String name, String chapters) {
        site.write("data/books/" + name + ".xml", "<book>" + chapters + "</book>");
        Generation generation = platen.getBean(ArmedGenerationHolder.class).getGeneration();
        LocalizedPath path = generation.parsePath("", "/books/" + name + "/", null);
        RouteTarget.ToPage target = (RouteTarget.ToPage) generation.router().findTarget(path);
        PagePipeline pipeline = platen.getBean(PagePipeline.class);
        pipeline.render(
                pipeline.prepareInput(
                        new PageRequest(generation, target.page(), path, target.resolveArguments(RequestValues.NONE))),
                page -> {});
    }

    @ParameterizedTest
    @CsvSource({
        "/books/a/one.txt, 1 /books/a/ start.txt",
        "/books/a/sub/%C3%A9%202.css, 2 /books/a/ start.txt",
        "/books/a/sub/, 3 /books/a/ start.txt",
        "/books/a/, principal /books/a/ start.txt",
        "/books/a/start.txt, principal /books/a/ start.txt",
        "/old/, true",
        "/old/d/a.html, <p>&nbsp;</p>",
        "/old/d/b.txt, nested",
        "/ordinary, false fallback"
    })
    void servesSelectedDocument(String path, String expected) {
        assertThat(platen.getPage(path).strip()).isEqualTo(expected);
    }

    @Test
    void extensionSelectsMediaType() {
        assertThat(platen.get("/books/a/sub/%C3%A9%202.css").getHeader("Content-Type"))
                .isEqualTo("text/css;charset=UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/books/a/none.txt", "/books/none/one.txt"})
    void unknownNameIsNotFound(String path) {
        assertThat(platen.get(path).getStatus()).isEqualTo(404);
    }

    @Test
    void directoryRedirectsToTrailingSlash() {
        assertThat(platen.get("/books/a").getHeader("Location")).isEqualTo("/books/a/");
    }

    @Test
    void redirectRetainsParameters() {
        assertThat(platen.get("/sourced?edition=2").getHeader("Location")).isEqualTo("/sourced/?edition=2");
    }

    @Test
    void sourcesGetDefaultOfSelectingParameter() {
        assertThat(platen.getPage("/sourced/b")).isEqualTo("default");
    }

    private static RenderInput prepareInput(String userName) {
        Generation generation = platen.getBean(ArmedGenerationHolder.class).getGeneration();
        LocalizedPath path = generation.parsePath("", "/books/a/", null);
        RouteTarget.ToPage target = (RouteTarget.ToPage) generation.router().findTarget(path);
        SiteUser user = new SiteUser((long) userName.hashCode(), userName, Set.of(), true, Map.of());
        return platen.getBean(PagePipeline.class)
                .prepareInput(new PageRequest(
                        generation, target.page(), path, target.resolveArguments(RequestValues.NONE), user));
    }

    @Test
    void alternatingSourceValuesCostOneTransformationEach() {
        RenderInput input = prepareInput("ann");
        long countBefore = countTransformations();

        for (String version : List.of("first", "second", "first", "second")) {
            Map<String, PageInput> inputs = Map.of("note", new PageInput(new XdmAtomicValue(version), version));
            platen.getBean(PagePipeline.class)
                    .render(new RenderInput(input.request(), input.source(), inputs), stuckPage -> {});
        }

        assertThat(countTransformations() - countBefore).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"ann, error of the running request", "bob, error of the waiting request"})
    void failureIsSharedOnlyWithSameUser(String waitingUser, String expectedMessage) {
        ResultDocumentCache cache = platen.getBean(ResultDocumentCache.class);
        cache.evictEntries();
        Duration timeout = Duration.ofMinutes(1);
        RenderInput waitingInput = prepareInput(waitingUser);
        FutureTask<RenderedPage> waitingRequest =
                new FutureTask<>(() -> cache.getOrTransform(waitingInput, timeout, () -> {
                    throw new IllegalStateException("error of the waiting request");
                }));
        Thread waitingThread = new Thread(waitingRequest);

        assertThatThrownBy(() -> cache.getOrTransform(prepareInput("ann"), timeout, () -> {
                    waitingThread.start();
                    await().until(() -> waitingThread.getState() == Thread.State.TIMED_WAITING);
                    throw new IllegalStateException("error of the running request");
                }))
                .hasMessage("error of the running request");

        assertThatThrownBy(waitingRequest::get).hasRootCauseMessage(expectedMessage);
    }

    @Test
    void hundredConcurrentRequestsCauseOneTransformation() throws Exception {
        site.write(
                "data/books/cold.xml",
                IntStream.range(0, 2_000)
                        .mapToObj("<chapter href='%d.txt'>%<d</chapter>"::formatted)
                        .collect(Collectors.joining("", "<book>", "</book>")));
        long countBefore = countTransformations();
        AtomicInteger nextChapter = new AtomicInteger();

        ConcurrentRunner.runConcurrently(100, () -> {
            int chapter = nextChapter.getAndIncrement();
            return assertThat(platen.getPage("/books/cold/" + chapter + ".txt")).startsWith(chapter + " ");
        });

        assertThat(countTransformations() - countBefore).isEqualTo(1);
    }

    @Test
    void editOfIncludedChapterInvalidatesAllDocuments() {
        site.write("data/chapter.xml", "<chapter href='c.txt'>old</chapter>")
                .write(
                        "data/books/edited.xml",
                        "<book><include xmlns='http://www.w3.org/2001/XInclude' href='../chapter.xml'/></book>");
        String time = platen.getPage("/books/edited/time.txt");

        site.write("data/chapter.xml", "<chapter href='d.txt'>new</chapter>");

        await().untilAsserted(
                        () -> assertThat(platen.getPage("/books/edited/d.txt")).startsWith("new"));
        assertThat(platen.get("/books/edited/c.txt").getStatus()).isEqualTo(404);
        assertThat(platen.getPage("/books/edited/time.txt")).isNotEqualTo(time);
    }

    @Test
    void checkBeforeArmingCachesNoPrincipalResultAsDocument() {
        platen.getPage("/old/d/b.txt");
        site.replace("xsl/old.xsl", "</xsl:stylesheet>", "<!-- edited --></xsl:stylesheet>");

        platen.refresh();

        assertThat(Stream.of("/old/d/a.html", "/old/d/b.txt")
                        .map(path -> platen.getPage(path).strip()))
                .containsExactly("<p>&nbsp;</p>", "nested");
    }

    @Test
    void usersGetTheirOwnDocumentsIfStylesheetReadsUser() {
        site.addPage("private", "", createPrintingStylesheet("user", "($user/user/@name, 'anonymous')[1]"))
                .replace("pages/private.xml", "<page", "<page result-document='a.txt'");
        platen.refresh();
        Generation generation = platen.getBean(ArmedGenerationHolder.class).getGeneration();
        LocalizedPath path = generation.parsePath("", "/private", null);
        PageDefinition page = generation.router().routes().getPagePaths().get("/private");
        PagePipeline pipeline = platen.getBean(PagePipeline.class);

        Stream<String> bodies = Stream.of("ann", "bob", "ann")
                .map(name -> new SiteUser((long) name.hashCode(), name, Set.of(), true, Map.of()))
                .map(user -> pipeline.prepareInput(new PageRequest(generation, page, path, PageArguments.NONE, user)))
                .map(input -> new String(pipeline.render(input, stuckPage -> {}).getBody(), UTF_8));

        assertThat(bodies).containsExactly("ann", "bob", "ann");
        assertThat(platen.getPage("/private")).isEqualTo("anonymous");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../x.txt",
                "a/../../x.txt",
                "%2e%2e/x.txt",
                ".htaccess",
                "site:/data/x.txt",
                "ROOTx.txt",
                "//host/x.txt",
                "a/"
            })
    void rejectsNameOutsidePage(String href) {
        String chapter =
                "<chapter href='" + href.replace("ROOT", site.getRoot().toUri().toString()) + "'/>";

        assertThatThrownBy(() -> renderBook("escape" + Integer.toHexString(href.hashCode()), chapter))
                .hasMessageStartingWith("xsl/split.xsl:5:")
                .hasMessageContaining("cannot name a result document");
        assertThat(Stream.of("x.txt", "../x.txt", "data/x.txt").map(site::resolvePath))
                .noneMatch(Files::exists);
    }

    @Test
    void rejectsDocumentsBeyondSizeLimit() {
        String chapters =
                "<chapter href='a'>%s</chapter><chapter href='b'>%<s</chapter>".formatted("x".repeat(600_000));

        assertThatThrownBy(() -> renderBook("large", chapters))
                .hasMessageContaining("platen.result-documents.max-size");
    }

    @Test
    void transformationEndsAtItsOwnTimeout() {
        assertThat(platen.get("/endless").getStatus()).isEqualTo(503);
        assertThat(platen.getActuator("errors").getText()).contains("platen.result-documents.timeout (3s)");
    }

    @Test
    void exportWritesAllDocuments() throws IOException {
        try (TestSite exportedSite = createSite()) {
            Path outputDirectory = exportedSite.resolvePath("../out");

            CommandResult.runPlaten("export", exportedSite.getRoot(), outputDirectory)
                    .assertSuccess();

            try (Stream<Path> files = Files.walk(outputDirectory)) {
                assertThat(files.filter(Files::isRegularFile)
                                .map(file -> outputDirectory.relativize(file).toString()))
                        .contains(
                                "books/a/start.txt",
                                "books/a/one.txt",
                                "books/a/time.txt",
                                "books/a/sub/start.txt",
                                "books/a/sub/é 2.css",
                                "old/index.html",
                                "old/d/a.html",
                                "old/d/b.txt");
            }
        }
    }
}
