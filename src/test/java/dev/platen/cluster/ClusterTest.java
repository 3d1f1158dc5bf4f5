package dev.platen.cluster;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.refresh.NodeState;
import dev.platen.refresh.RefreshListener;
import dev.platen.refresh.RefreshService;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.RefreshCause;
import dev.platen.sources.SourceChange;
import dev.platen.sources.SourceService;
import dev.platen.testing.Chromium;
import dev.platen.testing.MySqlServer;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.chrome.ChromeDriver;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import tools.jackson.databind.JsonNode;

/** Three nodes on one MySQL database: a and b share a site directory, and c has a separate copy. */
@Tag("slow")
class ClusterTest {

    private static final String SITE = """
            <site stylesheet='xsl/site.xsl'>
              <source name='notes' ttl='1h'><sql>SELECT COUNT(*) AS n FROM notes</sql></source>
              <source name='other' ttl='1h'><sql>SELECT COUNT(*) AS n FROM notes</sql></source>
              <source name='marker'><file path='data/marker.xml'/></source>
            </site>""";

    private static final String INSERT =
            "<field name='note'/><execute><sql>INSERT INTO notes VALUES (:note)</sql></execute>";

    @AutoClose
    static final TestSite shared = createSite();

    @AutoClose
    static final TestSite copy = createSite();

    static TempDatabase database;

    @AutoClose
    static RunningPlaten a;

    @AutoClose
    static RunningPlaten b;

    @AutoClose
    static RunningPlaten c;

    private static TestSite createSite() {
        return TestSite.createMinimal()
                .write("site.xml", SITE)
                .write("migrations/V1__notes.sql", "CREATE TABLE notes (note VARCHAR(40))")
                .write("data/marker.xml", "<marker/>")
                .addPage("marker", "<data source='marker'/>", createPrintingStylesheet("", "''"))
                .addPage("sign", "<form invalidates='notes'>" + INSERT + "</form>", createPrintingStylesheet("", "''"))
                .addPage("sign-all", "<form>" + INSERT + "</form>", createPrintingStylesheet("", "''"))
                .addPage("notes", "<data source='notes'/>", createPrintingStylesheet("notes", "$notes//n"))
                .addPage("other", "<data source='other'/>", createPrintingStylesheet("other", "$other//n"))
                .addPage(
                        "ids",
                        "<data source='notes'/><content><p/></content>",
                        createPrintingStylesheet(
                                "notes site", "(//p, $notes//n, $site/*, document('')/*) ! generate-id()"));
    }

    @BeforeAll
    static void startNodes() {
        database = TestDatabase.MYSQL.create();
        a = startNode("a", shared);
        b = startNode("b", shared);
        c = startNode("c", copy);
    }

    private static RunningPlaten startNode(String name, TestSite site) {
        return RunningPlaten.start(
                site, database.getSettings("platen.cluster.node=" + name, "platen.refresh.check.max-pages=100"));
    }

    @BeforeEach
    void synchronizeNodes() {
        MySqlServer.getShared();
        writeHome("home", shared, copy);
        a.getBean(SourceService.class).invalidateAll();
        a.refresh();
        awaitStates(Map.of("a", "current", "b", "current", "c", "current"));
    }

    private static void writeHome(String text, TestSite... sites) {
        for (TestSite site : sites) {
            site.write("pages/index.xml", "<page><content>" + text + "</content></page>");
        }
    }

    private static void waitUntilAsserted(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(40))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .untilAsserted(assertion);
    }

    private static void awaitStates(Map<String, String> states) {
        waitUntilAsserted(() ->
                assertThat(getFieldByNode(a.getActuator("refresh"), "state")).isEqualTo(states));
    }

    private static void awaitPage(String path, String text, RunningPlaten... nodes) {
        for (RunningPlaten node : nodes) {
            waitUntilAsserted(() -> assertThat(node.get(path).getText()).isEqualTo(text));
        }
    }

    private static Map<String, String> getFieldByNode(TestResponse refresh, String field) {
        return refresh.getJson()
                .at("/fleet/nodes")
                .valueStream()
                .collect(Collectors.toMap(
                        node -> node.get("name").asString(),
                        node -> node.get(field).asString("")));
    }

    @Test
    void propagatesFailingPageOnlyWhenForced() {
        b.getPage("/");
        for (TestSite site : List.of(shared, copy)) {
            site.write("pages/index.xml", "<page stylesheet='xsl/failing.xsl'/>")
                    .write("xsl/failing.xsl", createPrintingStylesheet("", "error()"));
        }
        assertThat(a.tryRefresh().getStatus()).isEqualTo(422);
        assertThat(b.getPage("/")).isEqualTo("home");

        RunningPlaten.send("POST", a.getActuatorUrl("refresh"), "{\"force\": true}")
                .assertOk();

        awaitStates(Map.of("a", "current", "b", "current", "c", "current"));
        assertThat(List.of(a, b, c))
                .allSatisfy(node -> assertThat(node.get("/").getStatus()).isEqualTo(500));
    }

    @Test
    void rejectsQueryThatMySqlRejects() {
        shared.write("site.xml", SITE.replace("COUNT(*)", "COUNT(ntoe)"));
        try {
            assertThat(a.getRefreshErrors())
                    .isNotEmpty()
                    .allSatisfy(error -> assertThat(error).contains("would no longer render", "Unknown column 'ntoe'"));
        } finally {
            shared.write("site.xml", SITE);
        }
    }

    private static long getGeneration(RunningPlaten node) {
        return node.getActuator("refresh").getJson().get("generation").asLong();
    }

    private static double getMeterValue(RunningPlaten node, String name) {
        return node.getActuator("metrics/" + name)
                .assertOk()
                .getJson()
                .at("/measurements/0/value")
                .asDouble();
    }

    /** Caches the note count on every node, then inserts a row without invalidation. Returns the new count. */
    private static String insertNoteWithoutInvalidation() {
        waitUntilChangesReplicated();
        for (RunningPlaten node : List.of(a, b, c)) {
            node.getPage("/notes");
            node.getPage("/other");
        }
        database.createJdbcClient().sql("INSERT INTO notes VALUES ('x')").update();
        return database.createJdbcClient()
                .sql("SELECT COUNT(*) FROM notes")
                .query(String.class)
                .single();
    }

    /** Waits until every node has published its pending changes and applied those of the others. */
    private static void waitUntilChangesReplicated() {
        for (RunningPlaten node : List.of(a, b, c)) {
            waitUntilAsserted(() ->
                    assertThat(getMeterValue(node, "platen.cluster.pending")).isZero());
        }
        for (RunningPlaten node : List.of(a, b, c)) {
            node.getPage("/marker");
        }
        new SourceChangeRepository(database.createJdbcClient(), NodeId.random())
                .publishChange(new SourceChangeKey(SourceChange.Action.REMOVE, "marker"));
        for (RunningPlaten node : List.of(a, b, c)) {
            waitUntilAsserted(() -> assertThat(getEntryCount(node, "marker")).isZero());
        }
    }

    private static int getEntryCount(RunningPlaten node, String source) {
        return node.getActuator("sources/" + source).getJson().get("entries").asInt();
    }

    @Test
    void refreshArmsEveryNodeOnce() {
        Map<String, Long> before = Map.of("a", getGeneration(a), "b", getGeneration(b), "c", getGeneration(c));
        writeHome("new", shared, copy);

        TestResponse response = b.refresh();

        assertThat(getFieldByNode(response, "generation")).containsOnlyKeys("a", "b", "c");
        awaitPage("/", "new", a, b, c);
        waitUntilChangesReplicated();
        before.forEach((name, generation) ->
                waitUntilAsserted(() -> assertThat(getFieldByNode(c.getActuator("refresh"), "generation"))
                        .containsEntry(name, Long.toString(generation + 1))));
        assertThat(getMeterValue(a, "platen.cluster.nodes")).isEqualTo(3);
        assertThat(getMeterValue(a, "platen.cluster.connected")).isEqualTo(1);
    }

    @Test
    void nodeFollowsRefreshOnlyWhenFilesMatch() {
        long before = getGeneration(c);
        double compiled = getMeterValue(c, "platen.refresh");
        writeHome("expected", shared);
        writeHome("unexpected", copy);
        copy.write("migrations/V2__stray.sql", "CREATE TABLE stray (id INT)");

        a.refresh();

        awaitStates(Map.of("a", "current", "b", "current", "c", "differs"));
        assertThat(getFieldByNode(a.getActuator("refresh"), "lastError").get("c"))
                .contains("not those of the latest refresh");
        assertThat(getMeterValue(c, "platen.cluster.behind")).isEqualTo(1);
        assertThat(getMeterValue(c, "platen.refresh")).isEqualTo(compiled);
        assertThat(c.getPage("/")).isEqualTo("home");
        assertThat(database.createJdbcClient()
                        .sql("SHOW TABLES LIKE 'stray'")
                        .query(String.class)
                        .list())
                .isEmpty();

        writeHome("expected", copy.delete("migrations/V2__stray.sql"));

        awaitStates(Map.of("a", "current", "b", "current", "c", "current"));
        assertThat(c.getPage("/")).isEqualTo("expected");
        assertThat(getGeneration(c)).isEqualTo(before + 1);
        assertThat(getFieldByNode(a.getActuator("refresh"), "lastError").get("c"))
                .isEmpty();
    }

    @Test
    void nodeRetriesRejectedRefresh() {
        shared.write("data/late.xsl", createPrintingStylesheet("", "'late'"));
        for (TestSite site : List.of(shared, copy)) {
            site.write("pages/index.xml", "<page stylesheet='data/late.xsl'/>");
        }

        a.refresh();

        awaitStates(Map.of("a", "current", "b", "current", "c", "refused"));
        assertThat(getFieldByNode(a.getActuator("refresh"), "lastError").get("c"))
                .contains("data/late.xsl");
        copy.write("data/late.xsl", createPrintingStylesheet("", "'late'"));
        awaitPage("/", "late", c);
    }

    @Test
    void rejectedRefreshIsReportedButNotFollowed() {
        double compiled = getMeterValue(b, "platen.refresh");
        shared.write("pages/index.xml", "<page>");

        assertThat(a.getRefreshErrors()).isNotEmpty();

        waitUntilAsserted(() -> assertThat(
                        getFieldByNode(c.getActuator("refresh"), "lastError").get("a"))
                .startsWith("pages/index.xml:1:"));
        waitUntilChangesReplicated();
        assertThat(getMeterValue(b, "platen.refresh")).isEqualTo(compiled);
        assertThat(getFieldByNode(c.getActuator("refresh"), "state").values()).containsOnly("current");
    }

    @Test
    void sharedTriggerFileRefreshesAllNodesWithoutLooping() {
        long onA = getGeneration(a);
        long onB = getGeneration(b);
        long onC = getGeneration(c);
        long published = getPublishedRefreshCount();
        writeHome("touched", shared, copy);

        shared.write(".trigger", UUID.randomUUID().toString());
        assertThat(shared.resolvePath(".trigger")
                        .toFile()
                        .renameTo(shared.resolvePath("refresh.trigger").toFile()))
                .isTrue();

        awaitPage("/", "touched", a, b, c);
        waitUntilAsserted(() -> assertThat(getPublishedRefreshCount()).isGreaterThan(published));
        await().during(Duration.ofSeconds(1))
                .atMost(Duration.ofSeconds(40))
                .until(() -> getPublishedRefreshCount() <= published + 2);
        waitUntilChangesReplicated();
        assertThat(getGeneration(a) - onA).isBetween(1L, 2L);
        assertThat(getGeneration(b) - onB).isBetween(1L, 2L);
        assertThat(getGeneration(c) - onC).isOne();
    }

    @Test
    void publishesRefreshOnceDespiteFailedPolls() {
        long published = getPublishedRefreshCount();
        database.createJdbcClient()
                .sql("RENAME TABLE platen_source_changes TO renamed")
                .update();
        try {
            a.refresh();
            double failures = getMeterValue(a, "platen.cluster.failures");
            waitUntilAsserted(() ->
                    assertThat(getMeterValue(a, "platen.cluster.failures")).isGreaterThan(failures + 2));
        } finally {
            database.createJdbcClient()
                    .sql("RENAME TABLE renamed TO platen_source_changes")
                    .update();
        }
        waitUntilChangesReplicated();

        assertThat(getPublishedRefreshCount()).isEqualTo(published + 1);
    }

    @Test
    void triggeredRefreshDoesNotHideForcedRefresh() throws SQLException {
        String digest = new ClusterStateRepository(database.createJdbcClient(), NodeId.random())
                .readLatestRefresh()
                .digest();
        for (boolean triggeredFirst : List.of(false, true)) {
            long before = getGeneration(c);
            RefreshOutbox.PendingRefresh forced =
                    new RefreshOutbox.PendingRefresh(digest, true, System.nanoTime() - 1_000);
            try (Connection connection =
                    database.connectionDetails().createDataSource().getConnection()) {
                // In one commit, so that no node reads between them.
                connection.setAutoCommit(false);
                JdbcClient jdbc = JdbcClient.create(new SingleConnectionDataSource(connection, true));
                RefreshOutbox.PendingRefresh triggered =
                        new RefreshOutbox.PendingRefresh(digest, false, System.nanoTime());
                for (RefreshOutbox.PendingRefresh refresh :
                        triggeredFirst ? List.of(triggered, forced) : List.of(forced, triggered)) {
                    new ClusterStateRepository(jdbc, NodeId.random()).publishRefresh(refresh);
                }
                connection.commit();
            }

            waitUntilAsserted(() -> assertThat(getGeneration(c)).isEqualTo(before + 1));
        }
    }

    @Test
    void localForcedRefreshDoesNotHideRemoteOne() throws SQLException {
        String digest = new ClusterStateRepository(database.createJdbcClient(), NodeId.random())
                .readLatestRefresh()
                .digest();
        long initialGeneration = getGeneration(a);
        try (Connection connection =
                database.connectionDetails().createDataSource().getConnection()) {
            // The row lock delays node a's publication, so node a reads both refreshes in one poll, as after an outage.
            connection.setAutoCommit(false);
            new ClusterStateRepository(
                            JdbcClient.create(new SingleConnectionDataSource(connection, true)), NodeId.random())
                    .publishRefresh(new RefreshOutbox.PendingRefresh(digest, true, System.nanoTime()));
            a.refresh();
            connection.commit();
        }

        waitUntilAsserted(() -> assertThat(getGeneration(a)).isEqualTo(initialGeneration + 2));
    }

    @Test
    void nodeRetriesRefreshAfterError() {
        AtomicBoolean failing = new AtomicBoolean(true);
        c.addListener(new RefreshListener() {
            @Override
            public void validate(GenerationCandidate candidate) {
                if (failing.get()) {
                    throw new StackOverflowError();
                }
            }
        });
        try {
            a.refresh();
            awaitStates(Map.of("a", "current", "b", "current", "c", "refused"));
        } finally {
            failing.set(false);
        }
        awaitStates(Map.of("a", "current", "b", "current", "c", "current"));
    }

    private static long getPublishedRefreshCount() {
        return database.createJdbcClient()
                .sql("SELECT refresh_number FROM platen_fleet")
                .query(Long.class)
                .single();
    }

    @Test
    void nodeJoinsAndLeavesDuringRollingDeployment() throws Exception {
        long before = getGeneration(a);
        try (TestSite newer = createSite()) {
            writeHome("newer", newer);
            try (RunningPlaten d = startNode("d", newer)) {
                awaitStates(Map.of("a", "current", "b", "current", "c", "current", "d", "differs"));
                assertThat(d.getPage("/")).isEqualTo("newer");
                assertThat(getGeneration(a)).isEqualTo(before);

                writeHome("home", newer);
                awaitPage("/", "home", d);
                awaitStates(Map.of("a", "current", "b", "current", "c", "current", "d", "current"));
                assertSameEtag(a, d);

                // As at the end of a rolling deployment, no node is left with the files of the latest refresh.
                writeHome("newer", newer, shared, copy);
                List.of(a, b, c, d)
                        .forEach(node -> node.getBean(RefreshService.class).refresh(RefreshCause.SAVE));
                awaitStates(Map.of("a", "differs", "b", "differs", "c", "differs", "d", "current"));
            }
        }
        assertThat(database.createJdbcClient()
                        .sql("SELECT name FROM platen_nodes")
                        .query(String.class)
                        .list())
                .containsExactlyInAnyOrder("a", "b", "c");
    }

    @Test
    void etagIsIndependentOfNodeHistory() {
        c.getPage("/other");
        c.getPage("/ids");
        copy.write("pages/extra.xml", "<page/>");
        for (int i = 0; getGeneration(c) < getGeneration(a) + 2; i++) {
            copy.write("pages/extra.xml", "<page><content>" + i + "</content></page>");
            c.refresh();
            c.getPage("/extra");
        }
        copy.delete("pages/extra.xml");
        c.getBean(SourceService.class).invalidateAll();
        c.refresh();
        awaitStates(Map.of("a", "current", "b", "current", "c", "current"));

        assertThat(getGeneration(c)).isNotEqualTo(getGeneration(a));
        assertSameEtag(a, c);
        assertSameEtag(b, c);
    }

    private static void assertSameEtag(RunningPlaten one, RunningPlaten other) {
        TestResponse page = one.get("/ids").assertOk();
        assertThat(page.getText().split(" ", -1)).hasSize(4).doesNotHaveDuplicates();
        assertThat(other.get("/ids").getHeader("ETag")).isNotEmpty().isEqualTo(page.getHeader("ETag"));
        assertThat(other.get("/ids", "If-None-Match", page.getHeader("ETag")).getStatus())
                .isEqualTo(304);
    }

    @Test
    void replicatesReloadOfOneSource() {
        String count = insertNoteWithoutInvalidation();

        PlatenClient.send("POST", a.getActuatorUrl("sources/notes"), null).assertOk();

        awaitPage("/notes", count, a, b, c);
        assertThat(c.getPage("/other")).isNotEqualTo(count);
    }

    @Test
    void replicatesSourceRemoval() {
        insertNoteWithoutInvalidation();

        PlatenClient.send("DELETE", b.getActuatorUrl("sources/notes"), null).assertOk();

        for (RunningPlaten node : List.of(a, b, c)) {
            waitUntilAsserted(() -> assertThat(getEntryCount(node, "notes")).isZero());
            assertThat(getEntryCount(node, "other")).isOne();
        }
    }

    @Test
    void replicatesInvalidationOfNamedSources() {
        String count = incrementCount(insertNoteWithoutInvalidation());

        postNote(c, "/sign");

        awaitPage("/notes", count, a, b, c);
        assertThat(a.getPage("/other")).isNotEqualTo(count);
    }

    @Test
    void clientReadsOwnWriteBeforeReplication() throws SQLException {
        String count = incrementCount(insertNoteWithoutInvalidation());
        double appliedCount = getMeterValue(b, "platen.cluster.applied?tag=via:cookie");
        try (Connection holder = database.connectionDetails().createDataSource().getConnection();
                Statement lock = holder.createStatement()) {
            lock.execute("LOCK TABLES platen_source_changes WRITE");

            String cookie = postNote(a, "/sign");

            assertThat(b.getPage("/notes")).isNotEqualTo(count);
            assertThat(b.getPage("/notes", "Cookie", cookie + "A")).isNotEqualTo(count);
            for (RunningPlaten node : List.of(a, b, b, c)) {
                assertThat(node.getPage("/notes", "Cookie", cookie)).isEqualTo(count);
            }
            assertThat(getMeterValue(b, "platen.cluster.applied?tag=via:cookie"))
                    .isEqualTo(appliedCount + 1);
            assertThat(b.getPage("/other", "Cookie", cookie)).isNotEqualTo(count);
            assertThat(b.getPage("/other", "Cookie", postNote(c, "/sign-all"))).isEqualTo(incrementCount(count));
        }
    }

    @Test
    void ignoresCookieAfterReplication() {
        String cookie = postNote(a, "/sign");
        long tokenNumber = a.getBean(ReadYourWritesTracker.class).getLastTokenNumber();
        waitUntilAsserted(() -> assertThat(b.getBean(ClusterMembership.class).getOtherNodes())
                .anyMatch(row -> row.publishedTokenNumber() == tokenNumber));
        String count = insertNoteWithoutInvalidation();

        assertThat(b.getPage("/notes", "Cookie", cookie)).isNotEqualTo(count);
    }

    /** Posts as an anonymous user, and returns the invalidation cookie. */
    private static String postNote(RunningPlaten node, String path) {
        String cookie = PlatenClient.send(
                        "POST", node.getUrl(path), "{\"note\": \"x\"}", "Content-Type", "application/json")
                .assertOk()
                .getHeader("Set-Cookie");
        assertThat(cookie).startsWith("platen-wrote=").contains("Max-Age=60", "HttpOnly");
        return cookie.substring(0, cookie.indexOf(';'));
    }

    private static String incrementCount(String count) {
        return Integer.toString(Integer.parseInt(count) + 1);
    }

    @Test
    void evictsExpiredNodeAndInvalidatesSqlSources() {
        String count = insertNoteWithoutInvalidation();
        new NodeRepository(database.createJdbcClient())
                .saveHeartbeat(new NodeHeartbeat("dead", "dead", 1, "0", 0, NodeState.CURRENT, null), 0);
        setHeartbeatAge("dead", 10);
        awaitStates(Map.of("a", "current", "b", "current", "c", "current", "dead", "silent"));
        assertThat(b.getPage("/notes")).isNotEqualTo(count);

        setHeartbeatAge("dead", 31);

        awaitPage("/notes", count, a, b, c);
        waitUntilAsserted(() -> assertThat(new NodeRepository(database.createJdbcClient()).findAll())
                .hasSize(3));
    }

    private static void setHeartbeatAge(String id, int seconds) {
        database.createJdbcClient()
                .sql("UPDATE platen_nodes SET seen_at = UTC_TIMESTAMP(6) - INTERVAL ? SECOND WHERE id = ?")
                .params(seconds, id)
                .update();
    }

    @Test
    void publishesRefreshAfterDatabaseResumes() {
        assertRefreshIsPublishedAfterOutage(MySqlServer.getShared()::suspend);
    }

    @Test
    void publishesRefreshAfterDatabaseRestarts() {
        assertRefreshIsPublishedAfterOutage(MySqlServer.getShared()::kill);
    }

    private static void assertRefreshIsPublishedAfterOutage(Runnable outage) {
        String count = insertNoteWithoutInvalidation();
        writeHome("alone", shared, copy);
        outage.run();
        try {
            JsonNode cluster = await().atMost(Duration.ofSeconds(15))
                    .until(() -> a.refresh().getJson().get("fleet"), response -> true);
            a.getBean(SourceService.class).invalidate(List.of("notes"));

            assertThat(cluster.get("published").asBoolean()).isFalse();
            assertThat(cluster.get("message").asString())
                    .startsWith("Only this node is refreshed")
                    .doesNotContain("Exception");
            assertThat(a.getPage("/")).isEqualTo("alone");
            assertThat(b.getPage("/")).isEqualTo("home");
            assertThat(b.getPage("/notes")).isNotEqualTo(count);
            assertThat(getMeterValue(a, "platen.cluster.pending")).isEqualTo(2);
        } finally {
            MySqlServer.getShared();
        }
        awaitPage("/", "alone", b, c);
        awaitPage("/notes", count, b, c);
    }

    @Test
    void clusterIsDisabledOnH2() {
        try (RunningPlaten standalone =
                RunningPlaten.start(copy, TestDatabase.H2.create().getSettings())) {
            assertThat(standalone.refresh().getJson().has("fleet")).isFalse();
            assertThat(standalone.getActuator("metrics").getText()).doesNotContain("platen.cluster");
            assertThat(standalone.getActuator("connections").getText()).doesNotContain("cluster");
        }
    }

    @Test
    void consoleListsNodes() {
        writeHome("elsewhere", shared);
        a.refresh();
        ChromeDriver browser = Chromium.start();
        try {
            browser.get(b.getActuatorUrl("console"));
            waitUntilAsserted(() -> assertThat(
                            (String)
                                    browser.executeScript(
                                            "const nodes = document.querySelector('#nodes'); return nodes.checkVisibility() ? nodes.innerText : ''"))
                    .contains("2 of 3 current", "b (this one)", "differs", "not those of the latest refresh"));
        } finally {
            browser.quit();
        }
    }
}
