package dev.platen.forms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.PlatenProcess;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class FormsAfterAKillTest {

    private static final String RECIPE = """
            {"title": "Stew", "stages": [{"text": "a"}, {"text": "b"}]}""";

    @ParameterizedTest
    @EnumSource(TestDatabase.class)
    void acknowledgedSubmissionsSurviveKillAtomically(TestDatabase vendor) throws Exception {
        TempDatabase database = vendor.create();
        Set<String> acknowledged = ConcurrentHashMap.newKeySet();
        AtomicInteger callCount = new AtomicInteger();
        try (TestSite site = FormSite.create();
                PlatenProcess platen = PlatenProcess.start(site, FormSite.getSettings(database))) {
            ConcurrentRunner.runConcurrently(5, () -> {
                if (callCount.getAndIncrement() == 0) {
                    await().atMost(Duration.ofMinutes(1)).until(() -> acknowledged.size() >= 200);
                    platen.kill();
                } else {
                    postUntilKilled(platen, acknowledged);
                }
                return true;
            });
        }

        List<String> completeRecipeIds = database.createJdbcClient()
                .sql("SELECT recipe_id FROM stage GROUP BY recipe_id HAVING COUNT(*) = 2")
                .query(String.class)
                .list();
        assertThat(completeRecipeIds).containsAll(acknowledged);
        assertThat(database.createJdbcClient()
                        .sql("SELECT id FROM recipe")
                        .query(String.class)
                        .list())
                .hasSameElementsAs(completeRecipeIds);
    }

    private static void postUntilKilled(PlatenProcess platen, Set<String> acknowledged) {
        while (true) {
            TestResponse response;
            try {
                response = FormSite.postJson(platen, "/recipes", RECIPE);
            } catch (UncheckedIOException killed) {
                return;
            }
            acknowledged.add(FormsContract.getRedirectKey(response));
        }
    }
}
