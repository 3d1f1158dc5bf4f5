package dev.platen.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.platen.database.Database;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.Generation;
import dev.platen.site.PageRequest;
import dev.platen.site.SiteUser;
import dev.platen.site.pages.PageArguments;
import dev.platen.testing.FakeClock;
import dev.platen.testing.MySqlServer;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.core.simple.JdbcClient;

/** SQL sources as seen through pages, on each database. */
@ParameterizedClass
@EnumSource(TestDatabase.class)
@ExtendWith(OutputCaptureExtension.class)
@Tag("slow")
class SqlSourcesTest {

    private static final FakeClock clock = new FakeClock("2030-01-01T00:00:00Z");
    private static TestSite site;
    private static RunningPlaten platen;
    private static JdbcClient jdbc;

    private final TestDatabase vendor;

    SqlSourcesTest(TestDatabase vendor) {
        this.vendor = vendor;
    }

    @BeforeParameterizedClassInvocation
    static void start(TestDatabase vendor) {
        TempDatabase database = vendor.create();
        site = new SourceSite()
                .addSource("product", "", "<sql>SELECT name FROM products WHERE id = :id; -- :not a parameter</sql>")
                .addPage("product", "<param name='id' type='integer'/><data source='product' required='true'/>")
                .addSource("bound", "", """
                        <sql>SELECT name, CASE WHEN :q IS NULL THEN 'a:b' END AS absent, CONCAT(:lang, '') AS lang
                        FROM products WHERE (id = 1 AND :q IS NULL) OR name = :q</sql>""")
                .addPage("bound", "<param name='q'/><param name='other'/><data source='bound'/>")
                .addSource("typed", "", "<sql>SELECT id FROM kinds WHERE dt = :d AND price = :n AND flag = :b</sql>")
                .addPage("typed", """
                        <param name='d' type='date'/><param name='n' type='decimal'/><param name='b' type='boolean'/>
                        <data source='typed'/>""")
                .addSource("kinds", "", "<sql>SELECT * FROM kinds ORDER BY id</sql>")
                .addSource("labels", "", """
                        <sql>SELECT id AS productId, id AS `Unit &lt;price>`, id AS `2nd`, id, id, id*2, id AS `%`,
                        id > 0 AS yes FROM products WHERE id = 1</sql>""")
                .addSource("list", "", "<sql>SELECT id FROM products ORDER BY id -- all</sql>")
                .addPage("list", "<data source='list' page='p' size='2'/>")
                .addSource("top", "", "<sql>SELECT id FROM products ORDER BY id LIMIT 3</sql>")
                .addPage("top", "<param name='p'/><data source='top' page='p' size='2'/>")
                .addSource(
                        "dialect", "", "<sql>SELECT 'H2' AS v</sql><sql vendor='MySQL'>SELECT 'MYSQL' AS v # :x</sql>")
                .addSource("live", "ttl='0'", "<sql>SELECT n FROM counters WHERE name = 'live'</sql>")
                .addSource("counter", "ttl='1d'", "<sql>SELECT n FROM counters WHERE name = 'kept'</sql>")
                .addSource("migrated", "ttl='1d'", "<sql>SELECT n FROM counters WHERE name = 'migrated'</sql>")
                .addSource("stamp", "ttl='10s'", "<sql>SELECT n FROM counters WHERE name = 'stamp'</sql>")
                .addSource(
                        "heavy", "ttl='1d' depends='stamp'", "<sql>SELECT n FROM counters WHERE name = 'heavy'</sql>")
                .addSource("durable", "ttl='1d' timeout='2s'", "<sql>SELECT n FROM fragile</sql>")
                .addSource("mine", "", "<sql>SELECT name FROM products WHERE id = :user OR name = :state.pick</sql>")
                .addSource("many", "", "<sql>SELECT a.d FROM digits a, digits b, digits c</sql>")
                .addSource("wide", "", "<sql>SELECT REPEAT('x', 20000) AS x FROM digits</sql>")
                .addSource("writer", "", "<sql>SELECT bump() AS n</sql>")
                .addSource("slow", "timeout='300ms'", """
                        <sql>SELECT SUM(a.d * b.d + c.d * e.d + f.d * g.d + h.d * i.d + j.d * k.d) AS n FROM digits a,
                        digits b, digits c, digits e, digits f, digits g, digits h, digits i, digits j, digits k</sql>""")
                .addSource(
                        "longTimeout",
                        "timeout='1m'",
                        "<sql>SELECT 0 AS s</sql><sql vendor='mysql'>SELECT SLEEP(3.2) AS s</sql>")
                .addSource("broken", "", "<sql>SELECT id FROM products WHERE WHERE name = :q</sql>")
                .addPage("broken", "<param name='q'/><data source='broken'/>")
                .addSource("big", "", """
                        <sql>SELECT a.d + 10 * b.d + 100 * c.d + 1000 * e.d + 10000 * f.d AS n, REPEAT('x', 100) AS pad
                        FROM digits a, digits b, digits c, digits e, digits f ORDER BY n</sql>""")
                .addPage("big", "<csv source='big'/>")
                .addSource("huge", "", "<sql>SELECT REPEAT('x', 20000) AS x FROM digits a, digits b, digits c</sql>")
                .addPage("huge", "<csv source='huge'/>")
                .addSource("sheet", "", "<sql>SELECT id, price, seen, note FROM kinds WHERE id = :id</sql>")
                .addPage("sheet", """
                        <param name='id' type='integer'/>
                        <csv source='sheet' filename='été-{id}.csv' required='true'>
                          <column name='price' label='price'/><column name='seen'/><column name='note'/>
                        </csv>""")
                .build()
                .write("strings/en.xml", "<strings><string key='price'>Price</string></strings>")
                .write("strings/fr.xml", "<strings><string key='price'>Prix</string></strings>");
        jdbc = database.createJdbcClient();
        platen = RunningPlaten.start(
                site.getRoot(),
                clock,
                Stream.concat(
                                database.getProperties().entrySet().stream().map(Object::toString),
                                Stream.of(
                                        "spring.datasource.hikari.data-source-properties."
                                                + (vendor == TestDatabase.MYSQL ? "socketTimeout=3000" : "MODE=MySQL"),
                                        "platen.sources.max-rows=500",
                                        "platen.sources.max-size=100KB",
                                        "platen.sources.csv.max-size=15MB"))
                        .toArray(String[]::new));
        Stream.of("""
                CREATE TABLE products (id INT PRIMARY KEY, name VARCHAR(50));
                INSERT INTO products VALUES (1, 'tea'), (2, 'jam'), (3, 'oil'), (4, 'rye'), (5, 'fig');
                CREATE TABLE counters (name VARCHAR(20) PRIMARY KEY, n INT);
                INSERT INTO counters VALUES ('live', 0), ('kept', 0), ('stamp', 0), ('heavy', 0), ('bumped', 0), ('migrated', 0);
                CREATE TABLE fragile (n INT);
                INSERT INTO fragile VALUES (1);
                CREATE TABLE digits (d INT);
                INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
                CREATE TABLE kinds (id BIGINT, price DECIMAL(30,10), Ratio DOUBLE, f FLOAT, flag BOOLEAN, dt DATE,
                  tm TIME(3), seen DATETIME(3), ts TIMESTAMP NULL, note TEXT, code CHAR(4), bin VARBINARY(4));
                INSERT INTO kinds VALUES (9007199254740993, 0.0000001, 1e21, 0.1, TRUE, '1582-10-10', '10:00:00',
                  '2024-03-31 02:30:00', '2024-10-27 02:30:00', '', 'ab', X'00FF');
                INSERT INTO kinds (id, price, flag, tm, seen, note) VALUES (2, -12.5, FALSE, '01:02:03.500',
                  '2024-01-02 03:04:05.120', CONCAT('=<é😀>', '\u0001'))""".split(";")).forEach(sql -> jdbc.sql(sql).update());
        jdbc.sql(vendor == TestDatabase.H2 ? """
                        CREATE ALIAS bump AS $$ int bump(java.sql.Connection c) throws Exception {
                        return c.createStatement().executeUpdate("UPDATE counters SET n = 1 WHERE name = 'bumped'"); } $$""" : """
                        CREATE FUNCTION bump() RETURNS INT DETERMINISTIC
                        BEGIN UPDATE counters SET n = 1 WHERE name = 'bumped'; RETURN 1; END""").update();
    }

    @AfterParameterizedClassInvocation
    static void stop() throws IOException {
        platen.close();
        site.close();
    }

    private static void setCounter(String counter, int n) {
        jdbc.sql("UPDATE counters SET n = ? WHERE name = ?").params(n, counter).update();
    }

    private static String getLastError(String source) {
        return SourceSite.getLastError(platen, source);
    }

    private static long getLoadCount(String source) {
        return SourceSite.getStatus(platen, source).get("loads").asLong();
    }

    @Test
    void rendersRowSelectedByParameter() {
        assertThat(platen.getPage("/product?id=2")).isEqualTo("<rows><row><name>jam</name></row></rows>");
    }

    @Test
    void returns404WhenRequiredSourceHasNoRow() {
        assertThat(platen.get("/product?id=99").getStatus()).isEqualTo(404);
    }

    @Test
    void returns400ForParameterOfWrongType() {
        assertThat(platen.get("/product?id=x").getStatus()).isEqualTo(400);
    }

    @Test
    void keysCacheByBoundParametersOnly() {
        assertThat(platen.getPage("/fr/bound")).contains("<name>tea</name><absent>a:b</absent><lang>fr</lang>");
        assertThat(platen.getPage("/bound?q=jam")).contains("<name>jam</name><lang>en</lang>");
        assertThat(platen.getPage("/bound?q=%27+OR+1=1+--+%5C")).isEqualTo("<rows/>");
        platen.getPage("/bound?q=jam&other=1");
        assertThat(getLoadCount("bound")).isEqualTo(3);
    }

    @Test
    void bindsTypedParameters() {
        assertThat(platen.getPage("/typed?d=1582-10-10&n=0.0000001&b=yes")).contains("9007199254740993");
    }

    @Test
    void keysCacheByUserThatRequestCannotOverride() {
        Generation generation = platen.getBean(ArmedGenerationHolder.class).getGeneration();
        Function<SiteUser, String> names = user -> platen.getBean(SourceInputProvider.class)
                .getInputs(new PageRequest(
                        generation,
                        generation.router().routes().getPagePaths().get("/mine"),
                        generation.parsePath("", "/mine", null),
                        PageArguments.NONE,
                        user))
                .get("mine")
                .value()
                .itemAt(0)
                .getStringValue();
        assertThat(names.apply(new SiteUser(1L, "ann", Set.of(), true, Map.of())))
                .isEqualTo("tea");
        assertThat(names.apply(new SiteUser(2L, "bob", Set.of(), true, Map.of())))
                .isEqualTo("jam");
        assertThat(names.apply(new SiteUser(null, null, Set.of(), true, Map.of("pick", "oil"))))
                .isEqualTo("oil");
        assertThat(platen.getPage("/mine?user=1&state.pick=oil")).isEqualTo("<rows/>");
    }

    @Test
    void formatsRowsIndependentlyOfTimeZoneAndLocale() {
        TimeZone zone = TimeZone.getDefault();
        Locale locale = Locale.getDefault();
        try {
            for (String location : List.of("UTC en", "Europe/Paris tr-TR", "Pacific/Kiritimati ar-EG")) {
                TimeZone.setDefault(TimeZone.getTimeZone(location.split(" ", -1)[0]));
                Locale.setDefault(Locale.forLanguageTag(location.split(" ", -1)[1]));
                platen.getBean(SourceService.class).remove("kinds");
                assertThat(platen.getPage("/kinds")).isEqualTo("""
                        <rows><row><id>2</id><price>-12.5000000000</price><flag>0</flag><tm>01:02:03.5</tm>\
                        <seen>2024-01-02T03:04:05.120Z</seen><note>=&lt;é😀&gt;\uFFFD</note></row>\
                        <row><id>9007199254740993</id><price>0.0000001000</price><ratio>1000000000000000000000</ratio>\
                        <f>0.1</f><flag>1</flag><dt>1582-10-10</dt><tm>10:00:00</tm><seen>2024-03-31T02:30:00Z</seen>\
                        <ts>2024-10-27T02:30:00Z</ts><note/><code>ab</code><bin>AP8=</bin></row></rows>""");
            }
        } finally {
            TimeZone.setDefault(zone);
            Locale.setDefault(locale);
        }
    }

    @Test
    void mapsEachLabelToUniqueElementName() {
        assertThat(platen.getPage("/labels")).isEqualTo("""
                <rows><row><productId>1</productId><Unit_price>1</Unit_price><_2nd>1</_2nd><id>1</id><id_2>1</id_2>\
                <id_2_2>2</id_2_2><_>1</_><yes>1</yes></row></rows>""");
    }

    @Test
    void pagedRowsLinkToAdjacentPages() {
        assertThat(platen.getPage("/list"))
                .isEqualTo(
                        "<rows page='1' size='2' offset='0' next='2'><row><id>1</id></row><row><id>2</id></row></rows>"
                                .replace('\'', '"'));
        assertThat(platen.getPage("/list?p=3"))
                .isEqualTo("<rows page='3' size='2' offset='4' previous='2'><row><id>5</id></row></rows>"
                        .replace('\'', '"'));
        assertThat(platen.getPage("/top?p=2")).endsWith("previous=\"1\"><row><id>3</id></row></rows>");
        assertThat(platen.getPage("/list?p=2147483647")).doesNotContain("<row>");
    }

    @Test
    void returns400ForInvalidPageNumber() {
        assertThat(List.of("/list?p=0", "/list?p=x", "/list?p=99999999999", "/top?p=x"))
                .allSatisfy(path -> assertThat(platen.get(path).getStatus()).isEqualTo(400));
    }

    @Test
    void selectsDialectOfVendor() {
        assertThat(platen.getPage("/dialect")).contains("<v>" + vendor + "</v>");
    }

    @Test
    void zeroTtlSourceIsCurrentWhilePageStaysCached() {
        assertThat(platen.getPage("/live")).contains("<n>0</n>");
        assertThat(platen.get("/live").getHeader("Cache-Status")).contains("hit");
        setCounter("live", 1);
        assertThat(platen.getPage("/live")).contains("<n>1</n>");
        assertThat(getLoadCount("live")).isEqualTo(3);
    }

    @Test
    void invalidationMakesWriteVisible() {
        assertThat(platen.getPage("/counter")).contains("<n>0</n>");
        setCounter("kept", 1);
        platen.getBean(SourceService.class).invalidate(List.of("product", "unknown"));
        assertThat(platen.getPage("/counter")).contains("<n>0</n>");
        platen.getBean(SourceService.class).invalidate(List.of("counter"));
        assertThat(platen.getPage("/counter")).contains("<n>1</n>");
        setCounter("kept", 2);
        platen.getBean(SourceService.class).invalidateAll();
        assertThat(platen.getPage("/counter")).contains("<n>2</n>");
    }

    @Test
    void refreshInvalidatesOnlyAfterMigration() {
        assertThat(platen.getPage("/migrated")).contains("<n>0</n>");
        site.write("migrations/V1__count.sql", "UPDATE counters SET n = 1 WHERE name = 'migrated'");
        platen.refresh();
        assertThat(platen.getPage("/migrated")).contains("<n>1</n>");
        setCounter("migrated", 2);
        site.write("pages/index.xml", "<page stylesheet='xsl/site.xsl'><content>edited</content></page>");
        platen.refresh();
        assertThat(platen.getPage("/migrated")).contains("<n>1</n>");
    }

    @Test
    void reloadsWhenUnboundDependencyChanges() {
        assertThat(platen.getPage("/heavy")).contains("<n>0</n>");
        assertThat(getLoadCount("heavy")).isEqualTo(1);
        setCounter("heavy", 1);
        setCounter("stamp", 1);
        clock.advance(Duration.ofSeconds(10));
        await().until(() -> getLoadCount("heavy") == 2);
        await().until(() -> platen.getPage("/heavy").contains("<n>1</n>"));
        setCounter("heavy", 2);
        platen.getBean(SourceService.class).invalidate(List.of("stamp"));
        assertThat(platen.getPage("/heavy")).contains("<n>2</n>");
    }

    @Test
    void servesStaleDataDuringOutage() {
        assertThat(platen.getPage("/durable")).contains("<n>1</n>");
        if (vendor == TestDatabase.MYSQL) {
            MySqlServer.getShared().suspend();
            try {
                platen.getBean(SourceService.class).reload("durable");
                assertThat(platen.getPage("/durable")).contains("<n>1</n>");
            } finally {
                MySqlServer.getShared().resume();
            }
        }
        jdbc.sql("DROP TABLE fragile").update();
        platen.getBean(SourceService.class).reload("durable");
        await().until(() -> getLastError("durable").contains("fragile"));
        assertThat(platen.getPage("/durable")).contains("<n>1</n>");
    }

    @Test
    void reportsExceededLimitByName() {
        assertThat(List.of("/many", "/wide", "/slow"))
                .allSatisfy(path -> assertThat(platen.get(path).getStatus()).isEqualTo(503));
        assertThat(getLastError("many")).contains("platen.sources.max-rows (500)");
        assertThat(getLastError("wide")).contains("platen.sources.max-size");
        assertThat(getLastError("slow")).contains("longer than 300 ms");
        platen.getBean(SourceService.class).remove("slow");
    }

    @Test
    void sourceTimeoutOverridesDriverTimeout() {
        assertThat(platen.getPage("/longTimeout")).contains("<s>0</s>");
    }

    @Test
    void rejectsWriteAndRestoresConnection() throws SQLException {
        assertThat(platen.get("/writer").getStatus()).isEqualTo(503);
        assertThat(getLastError("writer")).contains("READ ONLY");
        assertThat(jdbc.sql("SELECT n FROM counters WHERE name = 'bumped'")
                        .query(Integer.class)
                        .single())
                .isZero();
        // Check all pooled connections concurrently.
        DataSource pool = platen.getBean(Database.class).getDataSource();
        try (Connection a = pool.getConnection();
                Connection b = pool.getConnection();
                Connection c = pool.getConnection();
                Connection d = pool.getConnection()) {
            for (Connection connection : List.of(a, b, c, d)) {
                try (Statement statement = connection.createStatement()) {
                    assertThat(connection.getAutoCommit()).isTrue();
                    assertThat(statement.getQueryTimeout()).isZero();
                    assertThat(statement.executeUpdate("UPDATE counters SET n = 0 WHERE name = 'bumped'"))
                            .isOne();
                }
            }
        }
    }

    @Test
    void omitsParameterValuesFromLogAndEndpoint(CapturedOutput log) {
        TestResponse response = platen.get("/broken?q=private-words");
        assertThat(response.getStatus()).isEqualTo(503);
        assertThat(response.getText()).doesNotContain("SQL");
        assertThat(getLastError("broken")).containsIgnoringCase("syntax").contains("WHERE name = ");
        assertThat(platen.getActuator("sources").getText() + log).doesNotContain("private-words");
    }

    @Test
    void loadsRowsOfParameterlessSourceOnly() {
        Generation generation = platen.getBean(ArmedGenerationHolder.class).getGeneration();
        assertThat(platen.getBean(SourceService.class).loadRows(generation, "top"))
                .containsExactly(Map.of("id", "1"), Map.of("id", "2"), Map.of("id", "3"));
        assertThatThrownBy(() -> platen.getBean(SourceService.class).loadRows(generation, "product"))
                .hasMessageContaining("with no parameters");
    }

    @Test
    void localizesCsvDownload() {
        TestResponse english = platen.get("/sheet?id=2").assertOk();
        assertThat(english.getHeader("Content-Type")).isEqualTo("text/csv;charset=UTF-8");
        assertThat(english.getHeader("Content-Disposition"))
                .startsWith("attachment")
                .contains("%C3%A9t%C3%A9-2.csv");
        assertThat(english.getHeader("Cache-Control")).contains("no-store");
        assertThat(english.getText())
                .isEqualTo(
                        "\uFEFF\"Price\",\"seen\",\"note\"\r\n-12.5000000000,2024-01-02 03:04:05,\"'=<é😀>\u0001\"\r\n");
        assertThat(platen.getPage("/fr/sheet?id=2"))
                .startsWith("\uFEFF\"Prix\";\"seen\";\"note\"\r\n-12,5000000000;2024");
        assertThat(platen.get("/sheet?id=3").getStatus()).isEqualTo(404);
    }

    @Test
    void stalledLargeDownloadHoldsNoConnection() throws IOException {
        try (Socket stalled = new Socket()) {
            stalled.setReceiveBufferSize(65_536);
            stalled.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), platen.getPort()));
            stalled.getOutputStream().write("GET /big HTTP/1.0\r\n\r\n".getBytes(UTF_8));
            assertThat(new String(stalled.getInputStream().readNBytes(12), UTF_8))
                    .endsWith("200");
            await().until(() -> platen.getActuator("connections")
                    .getJson()
                    .get("connections")
                    .valueStream()
                    .noneMatch(connection -> connection.get("inUse").asBoolean()));
            List<String> lines = new String(stalled.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .dropWhile(line -> !line.startsWith("\uFEFF"))
                    .toList();
            assertThat(lines.size()).isEqualTo(100_001);
            assertThat(lines.get(100_000)).startsWith("99999,");
        }
    }

    @Test
    void failedDownloadSendsNoPartialFile(CapturedOutput log) {
        TestResponse response = platen.get("/huge");
        assertThat(response.getStatus()).isEqualTo(503);
        assertThat(response.getHeader("Content-Disposition")).isEmpty();
        assertThat(log).contains("platen.sources.csv.max-size");
    }
}
