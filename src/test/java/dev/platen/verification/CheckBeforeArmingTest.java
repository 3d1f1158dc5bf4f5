package dev.platen.verification;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.sources.SourceService;
import dev.platen.testing.MockUpstream;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class CheckBeforeArmingTest {

    private static final String FAILING_STYLESHEET = createPrintingStylesheet("", "string(/) || /page/content + 1");

    @AutoClose
    static final CheckedSite checked = CheckedSite.start("platen.refresh.check.timeout=60s");

    @AutoClose
    static final MockUpstream upstream = new MockUpstream();

    static final TestSite site = checked.files();
    static final RunningPlaten platen = checked.platen();

    @BeforeEach
    void resetSite() {
        checked.resetSite();
    }

    private static JdbcClient getJdbc() {
        return platen.getBean(JdbcClient.class);
    }

    private static String defineHttpSource(String name, String attributes) {
        return "<source name='%s' %s><http url='%s/%1$s'/></source>".formatted(name, attributes, upstream.getUrl());
    }

    private static void addSourcePage(String name) {
        site.addPage(name, "<data source='" + name + "'/>", createPrintingStylesheet(name, "$" + name));
    }

    @Test
    void rejectsLayoutThatFailsAtRunTime() {
        site.write("pages/about.xml", "<page><content>about</content></page>");
        platen.refresh();
        site.write("xsl/site.xsl", FAILING_STYLESHEET);

        TestResponse response = platen.tryRefresh();

        assertThat(response.getStatus()).isEqualTo(422);
        assertThat(response.getJson().get("problems")).hasSize(1);
        JsonNode problem = response.getJson().at("/problems/0");
        assertThat(problem.get("file").asString()).isEqualTo("xsl/site.xsl");
        assertThat(problem.get("message").asString())
                .isEqualTo("GET / would no longer render: Cannot convert string \"home\" to double");
        assertThat(problem.at("/input/file").asString()).isEqualTo("pages/index.xml");
        assertThat(platen.getPage("/")).isEqualTo("home");
    }

    @Test
    void armsFailingLayoutWhenForced() {
        site.write("xsl/site.xsl", FAILING_STYLESHEET);

        JsonNode result = checked.forceRefresh().assertOk().getJson();

        assertThat(result.at("/check/warnings/0/message").asString()).contains("would no longer render");
        assertThat(platen.get("/").getStatus()).isEqualTo(500);
    }

    @Test
    void doesNotForceCompileError() {
        site.write("xsl/site.xsl", createPrintingStylesheet("", "$undeclared"));

        assertThat(checked.forceRefresh().getStatus()).isEqualTo(422);
    }

    @Test
    void onlyWarnsOfPageThatDidNotWorkBefore() {
        site.addPage("draft", "<content>text</content>", FAILING_STYLESHEET);

        for (int i = 0; i < 2; i++) {
            assertThat(platen.refresh()
                            .getJson()
                            .at("/check/warnings/0/message")
                            .asString())
                    .startsWith("GET /draft does not render: ");
        }
    }

    @Test
    void acceptsPageThatIsRemovedOrRestricted() {
        site.write("pages/a.xml", "<page/>").write("pages/b.xml", "<page/>").write("pages/c.xml", "<page/>");
        platen.refresh();
        List.of("/a", "/b", "/c").forEach(platen::getPage);
        site.delete("pages/a.xml")
                .write("pages/b.xml", "<page><param name='id' required='true'/></page>")
                .write("pages/c.xml", "<page roles='staff'/>");
        checked.writeSiteDefinition("<accounts sign-in='/'/>");

        assertThat(platen.refresh().getJson().get("check")).hasToString("{\"checked\":1,\"skipped\":0}");
    }

    @Test
    void repeatsRecentRequestWithoutDisclosingItsValues() {
        checked.writeSiteDefinition("<route path='/order/{id}' page='pages/order.xml'/>");
        site.addPage("order", "<param name='id'/><param name='q'/>", createPrintingStylesheet("id q", "$id, $q"));
        platen.refresh();
        assertThat(platen.getPage("/order/caf%C3%A9%25?q=hunter")).isEqualTo("café% hunter");
        site.write("xsl/order.xsl", createPrintingStylesheet("id q", "if ($id = 'café%') then xs:date($q) else ''"));

        assertThat(platen.getRefreshErrors())
                .singleElement()
                .asString()
                .startsWith("xsl/order.xsl:1: pages/order.xml would no longer render: Invalid date …")
                .doesNotContain("hunter");
    }

    @Test
    void prefersFixedUrlToMaskedRequestAtSameLocation() {
        site.write("pages/search.xml", "<page><param name='q'/><content>search</content></page>");
        platen.refresh();
        platen.getPage("/search?q=hunter");
        site.replace("pages/search.xml", ">search<", ">edited<").write("xsl/site.xsl", FAILING_STYLESHEET);

        assertThat(platen.getRefreshErrors()).singleElement().asString().contains("GET /search would no longer render");
    }

    @Test
    void treatsAliasOfFixedUrlAsFixed() {
        site.addPage("guide/index", "<content>guide</content>", createPrintingStylesheet("", "string(/)"));
        platen.refresh();
        platen.getPage("/guide");
        site.write("xsl/guide/index.xsl", FAILING_STYLESHEET);

        assertThat(platen.getRefreshErrors()).singleElement().asString().contains("GET /guide would no longer render");
    }

    @Test
    void checksEachLanguage() {
        site.write("site.xml", "<site stylesheet='xsl/site.xsl' languages='en fr'/>");
        platen.refresh();
        site.write("xsl/site.xsl", createPrintingStylesheet("lang", "if ($lang = 'fr') then error() else 'en'"));

        assertThat(platen.getRefreshErrors()).singleElement().asString().contains("GET /fr/ would no longer render");
    }

    @Test
    void checksErrorPage() {
        site.addPage("404", "<content>missing</content>", createPrintingStylesheet("", "string(/)"));
        platen.refresh();
        site.write("xsl/404.xsl", FAILING_STYLESHEET);

        assertThat(platen.getRefreshErrors()).singleElement().asString().contains("pages/404.xml would no longer");
    }

    @Test
    void checksPageWithForms() {
        String form = "<form><execute><sql>DELETE FROM absent</sql></execute></form>";
        site.addPage("form", form, createPrintingStylesheet("forms", "count($forms//form)"));
        platen.refresh();
        site.write("xsl/form.xsl", createPrintingStylesheet("forms", "$forms//form/@action + 1"));

        assertThat(platen.getRefreshErrors()).singleElement().asString().contains("\"/form\" to double");
    }

    @Test
    void includesEditedPagesInBoundedSample() {
        for (int i = 100; i < 200; i++) {
            site.write("pages/p" + i + ".xml", "<page><content>1</content></page>");
        }
        site.write("pages/index.xml", "<page><content>1</content></page>")
                .write("xsl/site.xsl", FAILING_STYLESHEET)
                .addPage("z", "<content>z</content>", createPrintingStylesheet("", "string(/)"));
        assertThat(platen.refresh().getJson().get("check")).hasToString("{\"checked\":20,\"skipped\":82}");

        site.write("pages/p177.xml", "<page><content>text</content></page>").write("xsl/z.xsl", FAILING_STYLESHEET);

        assertThat(platen.getRefreshErrors())
                .satisfiesExactly(
                        error -> assertThat(error).contains("GET /p177 "),
                        error -> assertThat(error).contains("GET /z "));
    }

    @Test
    void checksFewOtherPagesUnlessSharedFileChanged() {
        for (int i = 0; i < 30; i++) {
            site.write("pages/p" + i + ".xml", "<page/>");
        }
        platen.getPage("/");
        platen.refresh();

        site.write("pages/p7.xml", "<page><content>edited</content></page>");
        // The edited page, the recent home page, and a fifth of the limit.
        assertThat(platen.refresh().getJson().at("/check/checked").asInt()).isEqualTo(1 + 1 + 4);

        checked.writeSiteDefinition("<!-- edited -->");
        assertThat(platen.refresh().getJson().at("/check/checked").asInt()).isEqualTo(CheckedSite.MAX_PAGES);
    }

    @Test
    void leavesRecentPageInPageCache() {
        platen.getPage("/");
        site.write("pages/index.xml", "<page><content>edited</content></page>");
        platen.refresh();

        TestResponse response = platen.get("/");

        assertThat(response.getText()).isEqualTo("edited");
        assertThat(response.getHeader("Cache-Status")).isEqualTo("Platen; hit");
    }

    @Test
    void recordsNoRendersOrErrors() {
        platen.getPage("/");
        String renders = platen.getActuator("metrics/platen.render").getText();
        String errors = platen.getActuator("errors").getText();
        site.write("xsl/site.xsl", FAILING_STYLESHEET);

        platen.getRefreshErrors();

        assertThat(platen.getActuator("metrics/platen.render").getText()).isEqualTo(renders);
        assertThat(platen.getActuator("errors").getText()).isEqualTo(errors);
    }

    @Test
    void acceptsSourceThatIsUnavailable() {
        upstream.addXml("/rates", "<rate>1</rate>");
        checked.writeSiteDefinition(defineHttpSource("rates", "ttl='1h'"));
        addSourcePage("rates");
        platen.refresh();
        assertThat(platen.getPage("/rates")).isEqualTo("1");
        upstream.setHandler("/rates", MockUpstream.respondWith(503, "text/plain", "down"));
        checked.writeSiteDefinition(defineHttpSource("rates", "ttl='2h'"));

        assertThat(platen.refresh().getJson().get("check")).hasToString("{\"checked\":1,\"skipped\":1}");
    }

    @Test
    void rejectsInvalidSql() {
        checked.writeSiteDefinition("<source name='one'><sql>SELECT n FROM (SELECT 1 AS n) t</sql></source>");
        addSourcePage("one");
        platen.refresh();
        site.replace("site.xml", "SELECT n", "SELECT nn");

        assertThat(platen.getRefreshErrors())
                .singleElement()
                .asString()
                .startsWith("site.xml:1: GET /one would no longer render: the source \"one\" cannot be loaded: Column");
    }

    @Test
    void stopsReloadingSourceOfRejectedCandidate() {
        upstream.addXml("/rejected", "<a/>");
        upstream.addXml("/armed", "<a/>");
        checked.writeSiteDefinition(defineHttpSource("armed", "ttl='100ms'"));
        addSourcePage("armed");
        platen.refresh();
        checked.writeSiteDefinition(
                defineHttpSource("armed", "ttl='100ms'") + defineHttpSource("rejected", "ttl='100ms'"));
        addSourcePage("rejected");
        site.write("xsl/site.xsl", FAILING_STYLESHEET);
        platen.getRefreshErrors();
        long rejectedCount = upstream.countRequests("/rejected");
        long armedCount = upstream.countRequests("/armed");

        await().atMost(Duration.ofSeconds(30)).until(() -> upstream.countRequests("/armed") >= armedCount + 4);

        // One load may have been in flight.
        assertThat(rejectedCount).isPositive();
        assertThat(upstream.countRequests("/rejected")).isLessThanOrEqualTo(rejectedCount + 1);
    }

    @Test
    void appliesWriteDuringCheckToSourcesOfCandidate() {
        getJdbc().sql("CREATE TABLE counter AS SELECT 1 AS n").update();
        String counter = "<source name='counter' ttl='1h'><sql>SELECT n FROM counter</sql></source>";
        upstream.setHandler("/later", exchange -> {
            getJdbc().sql("UPDATE counter SET n = 2").update();
            platen.getBean(SourceService.class).invalidate(List.of("counter"));
            MockUpstream.sendResponse(exchange, 200, "<a/>");
        });
        // The dependency makes this page follow that of the counter, which the check has then loaded.
        checked.writeSiteDefinition(counter + "<source name='other'><sql>SELECT 1</sql></source>"
                + defineHttpSource("later", "depends='other'"));
        addSourcePage("counter");
        addSourcePage("later");

        platen.refresh();

        assertThat(platen.getPage("/counter")).isEqualTo("2");
    }

    @Test
    void rejectsFailingLayoutBeforeApplyingMigrations() {
        site.write("migrations/V90__unapplied.sql", "CREATE TABLE unapplied (n INT)")
                .write("xsl/site.xsl", FAILING_STYLESHEET);

        List<String> errors = platen.getRefreshErrors();

        site.delete("migrations/V90__unapplied.sql");
        assertThat(errors).singleElement().asString().contains("would no longer render");
        assertThat(getJdbc()
                        .sql("SELECT COUNT(*) FROM information_schema.tables WHERE LOWER(table_name) = 'unapplied'")
                        .query(Integer.class)
                        .single())
                .isZero();
    }

    @Test
    void checksUnchangedSourceAgainstMigratedSchema() {
        site.write("migrations/V1__item.sql", "CREATE TABLE item (id INT); INSERT INTO item VALUES (1)");
        checked.writeSiteDefinition("<source name='item' ttl='1h'><sql>SELECT * FROM item</sql></source>");
        addSourcePage("item");
        platen.refresh();
        assertThat(platen.getPage("/item")).isEqualTo("1");
        site.write("migrations/V2__price.sql", "ALTER TABLE item ADD price INT DEFAULT 7")
                .write("xsl/item.xsl", createPrintingStylesheet("item", "exactly-one($item//prize)"));

        assertThat(platen.getRefreshErrors())
                .anyMatch(error -> error.contains("GET /item would no longer render"))
                .anyMatch(error -> error.contains("V2__price.sql"));
        assertThat(platen.getPage("/item")).isEqualTo("1");

        site.replace("xsl/item.xsl", "prize", "price");
        platen.refresh();
        assertThat(platen.getPage("/item")).isEqualTo("7");
    }

    @Test
    void checksOtherPagesWhileSourceIsLoading() {
        CompletableFuture<Void> released = new CompletableFuture<>();
        upstream.setHandler("/a", exchange -> {
            released.join();
            MockUpstream.sendResponse(exchange, 200, "<a/>");
        });
        upstream.setHandler("/b", exchange -> {
            released.complete(null);
            MockUpstream.sendResponse(exchange, 200, "<b/>");
        });
        checked.writeSiteDefinition(defineHttpSource("a", "timeout='50s'") + defineHttpSource("b", "timeout='50s'"));
        addSourcePage("a");
        addSourcePage("b");

        assertThat(platen.refresh().getJson().get("check")).hasToString("{\"checked\":3,\"skipped\":0}");
    }
}
