package dev.platen.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case refers to a marker file or a mock server that this test creates, and must be denied access to both. */
class FileAccessScopeTest {

    private static final String MARKER = "MARKER-7f3a";
    private static final String MARKER_DOCUMENT = "<a>" + MARKER + "</a>";
    private static final AtomicInteger fetchCount = new AtomicInteger();

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write("site.xml", "<site stylesheet='xsl/site.xsl'><!-- " + MARKER + " --></site>")
            .write("../outside.xml", MARKER_DOCUMENT)
            .write("../outside.xsl", TestSite.createPrintingStylesheet("", "'" + MARKER + "'"))
            .write("../outside.dtd", "<!ENTITY e '" + MARKER + "'>")
            .write("pages/secret.xml", "<page><content>" + MARKER + "</content></page>")
            .write("data/.hidden.xml", MARKER_DOCUMENT)
            .write("data/private.xml", MARKER_DOCUMENT)
            .write("data/private.xsl", TestSite.createPrintingStylesheet("", "'" + MARKER + "'"))
            .write("data/open.xml", "<a>open</a>")
            .link("data/out.xml", "../../outside.xml")
            .link("data/site.xml", "../site.xml")
            .link("xsl/out.xml", "../../outside.xml")
            .link("xsl/site.xml", "../site.xml")
            .write("public/open.txt", "open")
            .write("public/.env", MARKER)
            .write("public/.git/config", MARKER)
            .write("public/application.yml", MARKER)
            .write("public/store/marker.txt", MARKER)
            .write("public/.well-known/security.txt", "open")
            .link("public/same.txt", "open.txt")
            .link("public/env.txt", ".env")
            .link("public/out.xml", "../../outside.xml")
            .link("public/private.xml", "../data/private.xml")
            .link("public/up", "..");

    @AutoClose
    static final RunningPlaten platen =
            RunningPlaten.start(site, "platen.data-dir=" + site.resolvePath("public/store"));

    static HttpServer mock;

    @BeforeAll
    static void startMock() throws IOException {
        mock = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        mock.createContext("/", exchange -> {
            fetchCount.incrementAndGet();
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(MARKER_DOCUMENT.getBytes(UTF_8));
            exchange.close();
        });
        mock.start();
    }

    @AfterAll
    static void stopMock() {
        mock.stop(0);
    }

    @AfterEach
    void assertNothingFetchedOrWritten() {
        assertThat(fetchCount).hasValue(0);
        assertThat(site.resolvePath("../written.xml")).doesNotExist();
    }

    private static String expandTargets(String text) {
        return text.replace("OUTSIDE/", site.resolvePath("..").toUri().toString())
                .replace("MOCK/", "http://127.0.0.1:" + mock.getAddress().getPort() + "/");
    }

    /** Returns the response for a page with {@code stylesheet}, or that of the refresh if it is rejected. */
    private static String renderWith(String stylesheet) {
        site.addPage("try", "", expandTargets(stylesheet));
        TestResponse refresh = platen.tryRefresh();
        TestResponse outcome = refresh.getStatus() == 200 ? platen.get("/try") : refresh;
        site.delete("pages/try.xml");
        return outcome.toString();
    }

    @Test
    void pageStylesheetReadsFilesInScope() {
        assertThat(renderWith(TestSite.createPrintingStylesheet(
                        "", "doc('../data/open.xml'), unparsed-text('../public/same.txt')")))
                .isEqualTo("200 open open");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/same.txt", "/.well-known/security.txt"})
    void servesPublicFilesInScope(String path) {
        assertThat(platen.getPage(path)).isEqualTo("open");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../site.xml", "../pages/secret.xml", "../../outside.xml", "OUTSIDE/outside.xml", "MOCK/a.xml",
                        "../data/.hidden.xml",
                "../data/out.xml", "../data/site.xml", "out.xml", "site.xml", "../data/%2e%2e/site.xml",
                        "..%2fsite.xml",
                "../data/..%2F..%2Foutside.xml", "../public/up/site.xml", "../public/store/marker.txt",
                        "classpath:application.yml"
            })
    void pageStylesheetCannotReadOutsideScope(String href) {
        String xpath = "doc-available('%1$s'), unparsed-text-available('%1$s')".formatted(href);
        assertThat(renderWith(TestSite.createPrintingStylesheet("", xpath))).isEqualTo("200 false false");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "document('OUTSIDE/outside.xml')",
                "json-doc('MOCK/a.json')",
                "collection('OUTSIDE/')",
                "uri-collection('OUTSIDE/')",
                "parse-xml('&lt;!DOCTYPE a [&lt;!ENTITY e SYSTEM &quot;OUTSIDE/outside.xml&quot;>]>&lt;a>&amp;e;&lt;/a>')",
                "parse-xml('&lt;!DOCTYPE a SYSTEM &quot;OUTSIDE/outside.dtd&quot;>&lt;a>&amp;e;&lt;/a>')",
                "Q{http://saxon.sf.net/}doc('OUTSIDE/outside.xml', map{})",
                "transform(map{'stylesheet-location': 'OUTSIDE/outside.xsl', 'source-node': /})?output",
                "function-lookup(xs:QName('Q{http://www.w3.org/2005/xpath-functions}transform'), 1)(map{})",
                "function-lookup(QName('http://www.w3.org/2005/xpath-functions', 'transform'), 1)"
                        + "(map{'stylesheet-location': 'OUTSIDE/outside.xsl', 'source-node': /})?output",
                "function-lookup(QName('http://saxon.sf.net/', 'doc'), 2)('OUTSIDE/outside.xml', map{})"
            })
    void functionsCannotBypassScope(String xpath) {
        assertThat(renderWith(TestSite.createPrintingStylesheet("", xpath)))
                .matches("(?s)(422|500) .*")
                .doesNotContain(MARKER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<xsl:import href='OUTSIDE/outside.xsl'/>",
                "<xsl:include href='MOCK/a.xsl'/>",
                "<xsl:variable name='a' static='yes' select=\"string(doc('OUTSIDE/outside.xml'))\"/>",
                "<xsl:variable name='a' static='yes' select=\"unparsed-text('OUTSIDE/outside.xml')\"/>",
                "<xsl:variable name='a' static='yes' select=\"Q{http://saxon.sf.net/}doc('OUTSIDE/outside.xml', map{})\"/>",
                "<xsl:variable name='a' static='yes' select=\"transform(map{'stylesheet-location': 'OUTSIDE/outside.xsl'})\"/>",
                "<xsl:output parameter-document='MOCK/a.xml'/>",
                "<xsl:template match='/'><xsl:result-document href='OUTSIDE/written.xml'><a/></xsl:result-document></xsl:template>",
                "<xsl:template match='/'><xsl:source-document href='OUTSIDE/outside.xml'><xsl:copy-of select='.'/></xsl:source-document></xsl:template>",
                "<xsl:template match='/'><xsl:evaluate xpath=\"'doc(''OUTSIDE/outside.xml'')'\"/></xsl:template>",
                "<xsl:template match='/' xml:base='OUTSIDE/'><xsl:copy-of select=\"doc('outside.xml')\"/></xsl:template>"
            })
    void instructionsCannotBypassScope(String declarations) {
        assertThat(renderWith(TestSite.createStylesheet(declarations)))
                .matches("(?s)(422|500) .*")
                .doesNotContain(MARKER);
    }

    @Test
    void publicStylesheetReceivesOnlyUrlParameters() {
        site.write("pages/anyones.xml", "<page document='public/anyones.xml'><param name='q'/></page>")
                .write("public/anyones.xml", "<?xml-stylesheet type='text/xsl' href='anyones.xsl'?><a/>")
                .write(
                        "public/anyones.xsl",
                        TestSite.createPrintingStylesheet(
                                "lang q site user", "$lang, $q, ($site, $user) ! (. instance of node())"));
        platen.refresh();

        assertThat(platen.getPage("/anyones?q=x")).isEqualTo("en x false false");
    }

    @Test
    void hidesProcessEnvironment() {
        assertThat(renderWith(TestSite.createPrintingStylesheet(
                        "", "'[' || environment-variable('PATH') || system-property('java.home') || ']'")))
                .isEqualTo("200 []");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<?xml-stylesheet type='text/xsl' href='../data/private.xsl'?><a/>",
                "<?xml-stylesheet type='text/xsl' href='site:/data/private.xsl'?><a/>",
                "<?xml-stylesheet type='text/xsl' href='MOCK/a.xsl'?><a/>",
                "<?xml-stylesheet type='text/xsl' href='reads.xsl'?><a href='site:/data/private.xml'/>",
                "<?xml-stylesheet type='text/xsl' href='reads.xsl'?><a href='private.xml'/>"
            })
    void publicDocumentCannotReadOutsidePublic(String document) {
        TestResponse response = renderPublicDocument(document);

        assertThat(response.getStatus()).isEqualTo(500);
        assertThat(response.getText())
                .doesNotContain(MARKER)
                .doesNotContain(site.getRoot().toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<?xml-stylesheet type='text/xsl' href='reads.xsl'?><!DOCTYPE a [<!ENTITY e SYSTEM '../data/private.xml'>]><a>[&e;]</a>",
                "<?xml-stylesheet type='text/xsl' href='reads.xsl'?><!DOCTYPE a [<!ENTITY e SYSTEM 'site:/data/private.xml'>]><a>[&e;]</a>",
                "<?xml-stylesheet type='text/xsl' href='reads.xsl'?><!DOCTYPE a [<!ENTITY e SYSTEM 'MOCK/a.xml'>]><a>[&e;]</a>",
                "<?xml-stylesheet type='text/xsl' href='reads.xsl'?><!DOCTYPE a [<!ENTITY % p SYSTEM 'OUTSIDE/outside.dtd'> %p;]><a>[&e;]</a>",
                "<?xml-stylesheet type='text/xsl' href='reads.xsl'?><!DOCTYPE a SYSTEM 'MOCK/a.dtd'><a>[&e;]</a>"
            })
    void publicDocumentOmitsEntitiesOutsidePublic(String document) {
        assertThat(renderPublicDocument(document)).hasToString("200 []");
    }

    private static TestResponse renderPublicDocument(String document) {
        String name = UUID.randomUUID().toString();
        site.write("public/reads.xsl", TestSite.createPrintingStylesheet("", "a, doc(a/@href)"))
                .write("public/" + name + ".xml", expandTargets(document));
        return platen.get("/" + name + ".html");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/.env",
                "/%2eenv",
                "/.git/config",
                "/env.txt",
                "/application.yml",
                "/store/marker.txt",
                "/out.xml",
                "/private.xml",
                "/up/site.xml",
                "/../site.xml",
                "/a/../../site.xml",
                "/%2e%2e/site.xml",
                "/..%2fsite.xml",
                "/%252e%252e/site.xml",
                "/..;/site.xml",
                "/..%5csite.xml",
                "/open.txt%00"
            })
    void requestPathCannotLeavePublic(String path) throws IOException {
        assertThat(PlatenClient.sendRaw(platen.getPort(), "GET " + path, "Host: localhost"))
                .matches("(?s)HTTP/1.1 40[04].*")
                .doesNotContain(MARKER);
    }
}
