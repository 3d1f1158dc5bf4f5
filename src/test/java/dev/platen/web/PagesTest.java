package dev.platen.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.StringReader;
import java.net.URLEncoder;
import net.sf.saxon.s9api.XdmNode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.InputSource;

/** Routing, parameters, languages and navigation, tested over HTTP. */
class PagesTest {

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write("site.xml", """
                    <site name="Shop" languages="en fr fr_ca" stylesheet="xsl/site.xsl">
                      <setting name="phone"> 555 0100 </setting>
                      <route path="/products/{id}" page="pages/product.xml"/>
                      <route path="/products/new" page="/pages/new.xml"/>
                      <route path="/posts/{id}" page="pages/post.xml"/>
                      <redirect path="/old/{id}" to="/products/{id}"/>
                      <redirect path="/moved/{*rest}" to="/{rest}" status="302"/>
                      <redirect path="/away/{*rest}" to="https://new.example{rest}"/>
                      <redirect path="/old%20caf%C3%A9" to="/a"/>
                      <redirect path="/french" to="/fr/a"/>
                    </site>""")
            .write("navigation.xml", """
                    <navigation>
                      <mode id="shop">
                        <module id="home" label="home" href="/"/>
                        <module id="menus" label="menus" href="/menus">
                          <menu id="deep" label="home" href="/menus/deep"><menu id="french" label="home" href="/fr/a"/><menu id="away" label="home" href="https://example.org/"/></menu>
                        </module>
                      </mode>
                    </navigation>""")
            .write("strings/en.xml", """
                    <strings>
                      <string key="home">Home</string>
                      <string key="menus">Menus</string>
                      <string key="only">English only</string>
                      <string key="items">{0, plural, one {# item} other {# items}}</string>
                      <string key="of">of {0}, on {1, date, long}</string>
                    </strings>""")
            .write("strings/fr.xml", """
                    <strings>
                      <string key="home">Accueil</string>
                      <string key="menus">L'été</string>
                      <string key="items">{0, plural, one {# article} other {# articles}}</string>
                      <string key="of">d'{0}, le {1, date, long}</string>
                    </strings>""")
            .write("strings/FR-ca.xml", "<strings><string key='home'>Bienvenue</string></strings>")
            .write("pages/a/b.htmx", "<page><content>b</content></page>")
            .write("pages/a/index.xml", "<page><content>a</content></page>")
            .write("pages/new.xml", "<page><content>new</content></page>")
            .write("pages/404.xml", "<page><content>lost</content></page>")
            .write("pages/500.xml", "<page><content>sorry</content></page>")
            .addPage(
                    "product",
                    "<param name='id' type='integer' min='1'/>",
                    TestSite.createPrintingStylesheet("id", "$id + 1"))
            .addPage(
                    "words",
                    "",
                    TestSite.createPrintingStylesheet(
                            "",
                            "string-join((p:string('home'), p:string('menus'), p:string('only'), p:string('items', 0), p:string('of', ('Ève', '2024-08-01'))), '|')"))
            .addPage(
                    "where",
                    "",
                    TestSite.createPrintingStylesheet(
                            "lang path",
                            "$lang, $path, p:url('/a'), p:url('/a', 'en'), p:url('/style.css'), p:url('b')"))
            .addPage(
                    "named",
                    "",
                    TestSite.createPrintingStylesheet(
                            "navigation",
                            "p:url('/fr/a'), p:url('/fr?q', 'en'), p:url('/fresh'), $navigation//*[@id = 'french']/@href"))
            .addPage("settings", "", TestSite.createPrintingStylesheet("site", "serialize($site)"))
            .addPage(
                    "menus/index",
                    "",
                    TestSite.createPrintingStylesheet(
                            "navigation", "$navigation//*[@current]/@id, $navigation//module/(@label, @href)"))
            .write("pages/menus/deep/er.xml", "<page stylesheet='xsl/menus/index.xsl'/>")
            .addPage("gone", "", TestSite.createPrintingStylesheet("", "p:status(410), 'gone'"))
            .addPage("late", "", TestSite.createStylesheet("""
                    <xsl:template match="/"><html><xsl:for-each select="1 to 50000"><p>text</p></xsl:for-each>
                    <xsl:value-of select="error()"/></html></xsl:template>"""))
            .addPage("echo", "<param name='q'/>", TestSite.createStylesheet("""
                    <xsl:param name="q" select="'none'"/><xsl:param name="other" select="'default'"/><xsl:output method="xml" omit-xml-declaration="yes"/>
                    <xsl:template match="/"><p title="{$q}" other="{$other}"><xsl:value-of select="$q"/></p></xsl:template>"""))
            .addPage("typed", """
                    <param name="n" type="decimal" max="10" default="2.5"/><param name="d" type="date" min="2020-01-01"/>
                    <param name="b" type="Boolean"/><param name="v" values="red green"/><param name="p" pattern="[a-z]+" max="3"/>
                    <param name="r" required="true"/>""", TestSite.createPrintingStylesheet("n d b v p", "$n * 2, $d, $b, $v, $p"))
            .write(
                    "pages/chain.xml",
                    "<page title='home' stylesheet='xsl/first.xsl xsl/second.xsl'><content>x</content></page>")
            .write(
                    "xsl/first.xsl",
                    TestSite.createStylesheet(
                            "<xsl:param name='lang'/><xsl:template match='/'><made in='{$lang}'><xsl:value-of select='.'/></made></xsl:template>"))
            .write("xsl/second.xsl", TestSite.createPrintingStylesheet("lang", "p:title(), made/@in, made, $lang"))
            .write("pages/post.xml", "<page document='data/posts/{id}.xml'><param name='id'/></page>")
            .write("data/posts/plain.xml", "<post>by the site's stylesheet</post>")
            .write("data/posts/own.xml", "<?xml-stylesheet type='text/xsl' href='own.xsl'?><post>text</post>")
            .write("data/posts/own.xsl", TestSite.createPrintingStylesheet("id", "'own', $id, post"))
            .write("public/style.css", "p {}");

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(site);

    @ParameterizedTest
    @CsvSource({
        "/,home",
        "/index,home",
        "/a/b,b",
        "/a/b.htmx,b",
        "/a/,a",
        "/a,a",
        "/fr/a/b,b",
        "/fr,home",
        "/products/41,42",
        "/products/new,new"
    })
    void servesPageAtEachOfItsPaths(String path, String text) {
        assertThat(platen.getPage(path)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/product",
                "/new.xml",
                "/a/b.xml",
                "/404",
                "/site.xml",
                "/data/posts/own.xml",
                "/xsl/site.xsl",
                "/posts/none",
                "/posts/.hidden",
                "/error",
                "/.error"
            })
    void sendsSiteErrorPageForUnknownPath(String path) {
        assertThat(platen.get(path)).hasToString("404 lost");
    }

    @ParameterizedTest
    @CsvSource({
        "/old/7?x=1, 301, /products/7?x=1",
        "/fr/old/a%20b%3F, 301, /fr/products/a%20b%3F",
        "/moved/a/b, 302, /a/b",
        "/moved//example.org, 302, /example.org",
        "/away/a/b, 301, https://new.example/a/b",
        "/away/.other.example, 301, https://new.example/.other.example",
        "/old%20caf%C3%A9, 301, /a",
        "/en/french, 301, /fr/a",
        "/a/b/, 301, /a/b"
    })
    void aRedirectKeepsVariablesLanguageAndQuery(String path, int status, String location) {
        TestResponse response = platen.get(path);
        assertThat(response.getStatus()).isEqualTo(status);
        assertThat(response.getHeader("Location")).isEqualTo(location);
    }

    @Test
    void formatsMessagesPerLanguageWithFallback() {
        assertThat(platen.getPage("/words")).isEqualTo("Home|Menus|English only|0 items|of Ève, on August 1, 2024");
        assertThat(platen.getPage("/fr/words")).isEqualTo("Accueil|L'été|English only|0 article|d'Ève, le 1 août 2024");
        assertThat(platen.getPage("/fr-CA/words")).startsWith("Bienvenue|L'été|English only");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /where       | de                     | en /where /a /en/a /style.css b
            /where       | de, fr;q=0.8, en;q=0.5 | fr /where /fr/a /en/a /style.css b
            /where       | fr-BE                  | fr /where /fr/a /en/a /style.css b
            /where       | fr;q=0                 | en /where /a /en/a /style.css b
            /where       | ;;nonsense=            | en /where /a /en/a /style.css b
            /where       | -                      | en /where /a /en/a /style.css b
            /where       | FR_ca                                   | fr-CA /where /fr-CA/a /en/a /style.css b
            /fr_CA/where | en                     | fr-CA /where /fr-CA/a /en/a /style.css b
            /fr-ca/where | en                     | fr-CA /where /fr-CA/a /en/a /style.css b
            /en/where    | fr                     | en /where /en/a /en/a /style.css b
            """)
    void resolvesLanguageFromPathThenHeader(String path, String header, String expected) {
        assertThat(platen.getPage(path, "Accept-Language", header)).isEqualTo(expected);
    }

    @Test
    void siteParameterOmitsRoutes() {
        assertThat(platen.getPage("/settings"))
                .contains("name=\"Shop\"", "languages=\"en fr fr-CA\"", "<setting name=\"phone\">555 0100</setting>")
                .doesNotContain("route");
    }

    @Test
    void localizesNavigationForCurrentPath() {
        assertThat(platen.getPage("/menus")).isEqualTo("shop menus Home / Menus /menus");
        assertThat(platen.getPage("/fr/menus/deep/er")).isEqualTo("shop menus deep Accueil /fr/ L'été /fr/menus");
    }

    @Test
    void eachStepOfAChainGetsTheParameters() {
        assertThat(platen.getPage("/fr/chain")).isEqualTo("Accueil fr x fr");
    }

    @Test
    void aDocumentPageUsesTheDocumentsStylesheetElseTheSites() {
        assertThat(platen.getPage("/posts/own")).isEqualTo("own own text");
        assertThat(platen.getPage("/posts/plain")).isEqualTo("by the site's stylesheet");
    }

    @Test
    void aStylesheetSetsTheStatus() {
        assertThat(platen.get("/gone")).hasToString("410 gone");
    }

    @Test
    void sendsNoPartialBodyWhenRenderFails() {
        assertThat(platen.get("/late")).hasToString("500 sorry");
    }

    @Test
    void typedParametersArriveAsTheirType() {
        assertThat(platen.getPage("/typed?r=x&n=&d=2024-02-29&b=on&v=red&p=abc"))
                .isEqualTo("5 2024-02-29 true red abc");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /products/0                    | must be at least 1
            /products/1.5                  | must be a whole number
            /products/99999999999999999999 | must be a whole number
            /typed                         | is required
            /typed?r=x&n=10.1              | must be at most 10
            /typed?r=x&n=1e-999999999      | must be a number
            /typed?r=x&d=2023-02-29        | must be a date
            /typed?r=x&d=2019-12-31        | must be at least 2020-01-01
            /typed?r=x&b=maybe             | must be true or false
            /typed?r=x&v=blue              | must be one of red, green
            /typed?r=x&p=abcd              | must be at most 3 characters long
            /typed?r=x&p=A                 | does not have the expected form
            /echo?q=%00                    | must not hold control characters
            /echo?q=%1B%5B2J               | must not hold control characters
            /echo?q=%C2%85                 | must not hold control characters
            /echo?q=%EF%BF%BF              | must not hold control characters
            /echo?q=%FF                    | badly encoded
            /echo?q=%ED%A0%80              | badly encoded
            /posts/%01                     | contains a control character
            """)
    void aBadValueGets400WithItsCause(String path, String cause) {
        TestResponse response = platen.get(path);
        assertThat(response.getStatus()).isEqualTo(400);
        assertThat(response.getText()).contains(cause);
    }

    @Test
    void aParameterStaysText() throws Exception {
        String text = "<b a=\"1\">'&amp;' ]]> {1 + 1} $lang 😀\t";
        TestResponse response =
                platen.get("/echo?q=" + URLEncoder.encode(text, UTF_8)).assertOk();

        XdmNode echoed = MemorySite.ENGINE
                .parse(new InputSource(new StringReader(response.getText())), "page")
                .getOutermostElement();
        assertThat(echoed.getStringValue()).isEqualTo(text);
        assertThat(echoed.attribute("title")).isEqualTo(text);
    }

    @Test
    void passesOnlyDeclaredParametersOfCurrentRequest() {
        assertThat(platen.getPage("/echo?q=mine&other=mine")).isEqualTo("<p title=\"mine\" other=\"default\">mine</p>");
        assertThat(platen.getPage("/echo")).isEqualTo("<p title=\"none\" other=\"default\">none</p>");
    }

    @Test
    void doesNotDuplicateLanguagePrefix() {
        assertThat(platen.getPage("/en/named")).isEqualTo("/fr/a /en/?q /en/fresh /fr/a");
    }

    @Test
    void badEncodingAfterASemicolonGets400() throws Exception {
        assertThat(PlatenClient.sendRaw(platen.getPort(), "GET /a;b=%zz", "Host: localhost"))
                .contains(" 400", "invalid percent-encoding");
    }
}
