package dev.platen.forms;

import static dev.platen.forms.FormClient.getResult;
import static dev.platen.forms.FormClient.select;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.MySqlServer;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FormsOnMySqlTest extends FormsContract {

    @Override
    TestDatabase getVendor() {
        return TestDatabase.MYSQL;
    }

    @Test
    void duplicateSubmissionsOnTwoNodesCommitOnce() throws Exception {
        try (RunningPlaten second = RunningPlaten.start(site, FormSite.getSettings(database))) {
            FormClient.LoadedForm form = createClient().open("/recipes");
            AtomicInteger callCount = new AtomicInteger();

            List<String> keys = ConcurrentRunner.runConcurrently(
                    10,
                    () -> getRedirectKey(form.sendTo(
                            callCount.getAndIncrement() % 2 == 0 ? platen : second,
                            "title",
                            "Two nodes",
                            "stages[0].text",
                            "a")));

            assertThat(queryColumn("SELECT id FROM recipe WHERE title = 'Two nodes'"))
                    .hasSize(1)
                    .hasSameElementsAs(Set.copyOf(keys));
        }
    }

    @Test
    void limitsConcurrentSubmissions() throws Exception {
        String id = getRedirectKey(FormSite.postJson(platen, "/notes", "{\"title\": \"locked\"}"));
        String[] settings = FormSite.getSettings(database, "platen.forms.concurrent=1", "platen.forms.timeout=1m");
        try (RunningPlaten limitedNode = RunningPlaten.start(site, settings);
                Connection holder =
                        database.connectionDetails().createDataSource().getConnection();
                Statement lock = holder.createStatement()) {
            holder.setAutoCommit(false);
            lock.execute("UPDATE note SET body = 'held' WHERE id = " + id);

            // One request waits for the lock, which is released only after the other is rejected.
            List<Integer> statuses = ConcurrentRunner.runConcurrently(2, () -> {
                int status = FormSite.postJson(limitedNode, "/touch", "{\"ids\": [" + id + "]}")
                        .getStatus();
                holder.rollback();
                return status;
            });

            assertThat(statuses).containsExactlyInAnyOrder(200, 503);
        }
    }

    @Test
    void backslashEscapesInMySqlStringsAreAccepted() {
        site.write("pages/escapes.xml", """
                <page><form redirect="/disk?length={length}"><check into="length">
                  <sql>SELECT LENGTH(CONCAT("5\\" disk :a", 'it\\'s')) AS length</sql>
                </check></form></page>""");
        platen.refresh();

        assertThat(FormSite.postJson(platen, "/escapes", "{}").getHeader("Location"))
                .isEqualTo("/disk?length=14");
    }

    @Test
    void formTimeoutOverridesSetting() {
        site.write("pages/slow.xml", """
                <page><form timeout="100ms"><check><sql>SELECT SLEEP(1)</sql></check></form></page>""");
        platen.refresh();

        assertThat(FormSite.postJson(platen, "/slow", "{}").getStatus()).isEqualTo(503);
    }

    @Test
    void retryAfterDatabaseOutageCommitsOnce() {
        FormClient browser = createClient();
        FormClient.LoadedForm form = browser.open("/recipes");
        getRedirectKey(form.send("title", "Warm", "stages[0].text", "a"));
        MySqlServer server = MySqlServer.getShared();

        server.suspend();
        long start = System.nanoTime();
        TestResponse response;
        try {
            response = form.send("title", "Frozen", "stages[0].text", "a");
        } finally {
            server.resume();
        }

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(30));
        assertThat(getResult(response)).startsWith("503 [: This could not be saved");
        assertThat(response.getHeader("Retry-After")).isNotEmpty();
        assertThat(select(response, "//value")).containsExactly("Frozen", "a");
        FormClient.LoadedForm redisplayedForm = browser.findForm(response, "//form");
        await().atMost(Duration.ofSeconds(30))
                .until(() -> redisplayedForm
                                .send("title", "Frozen", "stages[0].text", "a")
                                .getStatus()
                        == 303);
        assertThat(queryColumn("SELECT id FROM recipe WHERE title = 'Frozen'")).hasSize(1);
    }
}
