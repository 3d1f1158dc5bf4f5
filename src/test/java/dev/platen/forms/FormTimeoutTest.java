package dev.platen.forms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.forms.CommitFaultProxy.Fault;
import dev.platen.records.Migrations;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.MySqlServer;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Submissions to MySQL whose statements or commits time out. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("slow")
class FormTimeoutTest {

    private TempDatabase database;
    private CommitFaultProxy proxy;
    private TestSite site;
    private RunningPlaten platen;

    @BeforeAll
    void startServer() throws IOException {
        database = TestDatabase.MYSQL.create();
        int serverPort = MySqlServer.getShared().getPort();
        proxy = new CommitFaultProxy(serverPort);
        String page = """
                <page><form timeout="%s" redirect="/saved">
                  <field name="title"/><field name="tags" multiple="true"/>
                  <insert record="tag" each="tags"><set name="value" from="tags"/></insert><insert record="entry"/>
                </form></page>""";
        site = FormSite.create()
                .write("records/entry.xml", "<record><field name='title'/></record>")
                .write("records/tag.xml", "<record><field name='value'/></record>")
                .write("pages/entries.xml", page.formatted("30s"))
                .write("pages/short-timeout.xml", page.formatted("500ms"))
                .write("pages/titles.xml", "<page stylesheet='xsl/titles.xsl'><data source='titles'/></page>")
                .replace("site.xml", "</site>", """
                        <source name="titles" ttl="1h"><sql>SELECT title FROM entry</sql></source></site>""");
        site.write("xsl/titles.xsl", """
                <xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
                  <xsl:param name="titles"/>
                  <xsl:template match="/"><xsl:copy-of select="$titles"/></xsl:template>
                </xsl:stylesheet>""");
        Migrations.generate(site);
        String url = database.connectionDetails().url().replace(":" + serverPort, ":" + proxy.getPort());
        platen = RunningPlaten.start(
                site,
                FormSite.getSettings(
                        database,
                        "spring.datasource.hikari.jdbc-url=" + url + "&sslMode=DISABLED&allowPublicKeyRetrieval=true"));
        assertThat(postEntry("/entries", "first").getStatus()).isEqualTo(200);
    }

    @AfterAll
    void stopServer() throws IOException {
        if (platen != null) {
            platen.close();
            proxy.close();
            site.close();
        }
    }

    private TestResponse postEntry(String path, String title, String... headers) {
        return FormSite.postJson(platen, path, "{\"title\": \"" + title + "\", \"tags\": [\"a\", \"b\"]}", headers);
    }

    private int countEntries(String title) {
        return database.createJdbcClient()
                .sql("SELECT COUNT(*) FROM entry WHERE title = ?")
                .param(title)
                .query(Integer.class)
                .single();
    }

    private int countBlockedSessions() {
        return database.createJdbcClient()
                .sql("SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE() AND state LIKE ?")
                .param("Waiting for table%")
                .query(Integer.class)
                .single();
    }

    private Connection lockTable(String table) throws SQLException {
        Connection connection = database.connectionDetails().createDataSource().getConnection();
        try (Statement statement = connection.createStatement()) {
            statement.execute("LOCK TABLES " + table + " WRITE");
        }
        return connection;
    }

    @Test
    void postThatTimedOutIsStoredOnceWhenResentWithoutKey() throws SQLException {
        try (Connection ignored = lockTable("entry")) {
            assertThat(postEntry("/short-timeout", "resent").getStatus()).isEqualTo(503);
        }

        assertThat(postEntry("/entries", "resent").getStatus()).isEqualTo(200);

        await().until(() -> countBlockedSessions() == 0);
        assertThat(countEntries("resent")).isOne();
    }

    @Test
    void repeatedTimeoutsLeaveNoSessionOnTheServer() throws Exception {
        try (Connection ignored = lockTable("tag")) {
            assertThat(ConcurrentRunner.runConcurrently(
                            25, () -> postEntry("/short-timeout", "blocked").getStatus()))
                    .containsOnly(503);

            await().until(() -> countBlockedSessions() == 0);
        }
        assertThat(countEntries("blocked")).isZero();
    }

    @Test
    void commitWithLostAcknowledgementIsReportedAsSuccess() {
        assertThat(platen.getPage("/titles")).doesNotContain("unacknowledged");
        proxy.injectFault(Fault.DROP_ACKNOWLEDGEMENT);

        TestResponse response = postEntry("/entries", "unacknowledged");

        assertThat(response.getStatus()).isEqualTo(200);
        assertThat(response.getHeader("Location")).isEqualTo("/saved");
        assertThat(platen.getPage("/titles")).containsOnlyOnce("unacknowledged");
    }

    @Test
    void lateCommitInvalidatesSourcesThatWereReloadedMeanwhile() {
        proxy.injectFault(Fault.DELAY_COMMIT);
        try {
            TestResponse response = postEntry("/short-timeout", "delayed");

            assertThat(response.getStatus()).isEqualTo(504);
            assertThat(response.getText()).contains("form.outcome-unknown");
            assertThat(platen.getPage("/titles")).doesNotContain("delayed");
        } finally {
            proxy.releaseCommit();
        }

        await().until(() -> platen.getPage("/titles").contains("delayed"));
    }

    @Test
    void unconfirmedPostIsStoredOnceWhenResentWithItsKey() {
        String[] headers = {"Idempotency-Key", UUID.randomUUID().toString()};
        proxy.injectFault(Fault.DELAY_COMMIT);
        try {
            TestResponse response = postEntry("/short-timeout", "keyed", headers);

            assertThat(response.getStatus()).isEqualTo(503);
            assertThat(response.getText()).contains("form.unconfirmed");
        } finally {
            proxy.releaseCommit();
        }

        await().until(() -> postEntry("/short-timeout", "keyed", headers).getStatus() == 200);
        assertThat(countEntries("keyed")).isOne();
    }
}
