package dev.platen.forms;

import static dev.platen.forms.FormClient.getResult;
import static dev.platen.forms.FormClient.select;
import static dev.platen.forms.FormSite.postJson;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.FakeClock;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The behavior of forms on every database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FormsContract {

    static final String PASSWORD = "correct horse battery";

    final FakeClock clock = new FakeClock("2030-05-06T07:08:09Z");
    TestSite site;
    TempDatabase database;
    RunningPlaten platen;

    abstract TestDatabase getVendor();

    @BeforeAll
    void start() {
        database = getVendor().create();
        site = FormSite.create();
        platen = RunningPlaten.start(site.getRoot(), clock, FormSite.getSettings(database));
    }

    @AfterAll
    void stop() throws IOException {
        if (platen != null) {
            platen.close();
            site.close();
        }
    }

    List<String> queryColumn(String sql, Object... values) {
        return database.createJdbcClient()
                .sql(sql)
                .params(values)
                .query(String.class)
                .list();
    }

    FormClient createClient() {
        return new FormClient(platen);
    }

    FormClient signUpClient(String name) {
        FormClient browser = createClient();
        assertThat(browser.open("/account", "up")
                        .send("name", name, "password", PASSWORD, "again", PASSWORD)
                        .getStatus())
                .isEqualTo(303);
        return browser;
    }

    /** Returns the key at the end of an accepted submission's redirect location. */
    static String getRedirectKey(TestResponse response) {
        assertThat(response.getStatus()).as(response.getText()).isIn(200, 303);
        return response.getHeader("Location").replaceAll(".*\\D", "");
    }

    @Test
    void storesLocalizedInputAndRedirectsToNewKey() {
        TestResponse response = createClient()
                .open("/fr/notes")
                .send("title", " typed\u00A0", "price", "1 234,5", "due", "1er février 2031", "done", "on", "id", "9");

        assertThat(response.getStatus()).isEqualTo(303);
        assertThat(response.getHeader("Location")).matches("/fr/note\\?id=\\d+");
        assertThat(queryColumn(
                        "SELECT CONCAT(title, '|', price, '|', due) FROM note WHERE id = ? AND done AND body IS NULL"
                                + " AND created >= '2030-05-06 07:08:09' AND version = 1",
                        getRedirectKey(response)))
                .containsExactly("typed|1234.50|2031-02-01");
    }

    @Test
    void redisplaysRejectedInputWithLocalizedMessages() {
        TestResponse response =
                createClient().open("/fr/notes").send("body", " kept ", "price", "0,25", "due", "2041-01-01");

        assertThat(getResult(response))
                .isEqualTo("422 [title: Ce champ est obligatoire., price: Saisissez au moins 0,5.,"
                        + " due: Saisissez le 31 janvier 2040 ou une date antérieure.]");
        assertThat(select(response, "//form[@refused]//value")).containsExactly(" kept ", "0,25", "2041-01-01");
        assertThat(response.getHeader("Cache-Control")).isEqualTo("private, no-store");
        assertThat(getResult(createClient().open("/de/notes").send("title", "x".repeat(61), "price", "1,234")))
                .isEqualTo("422 [title: Enter at most 60 characters., price: Enter at most 2 decimals.]");
    }

    @Test
    void treatsMarkupSqlAndFormulasAsText() {
        String text = "</out><b a=\"1\">&amp; '); DROP TABLE note; -- \\' ? :title {0} =1+1 😀\n\\";
        assertThat(select(platen.get("/"), "//row")).isEmpty();

        createClient().open("/notes").send("title", "listed", "body", text.replace("\n", "\r\n"));

        assertThat(select(platen.get("/"), "//row/body")).containsExactly(text);
        assertThat(select(createClient().open("/notes").send("body", text), "//value"))
                .containsExactly(text);
    }

    @Test
    void reportsUniqueViolationAtField() {
        createClient().open("/notes").send("title", "Été");

        assertThat(getResult(createClient().open("/notes").send("title", "e\u0301TÉ")))
                .isEqualTo("422 [title: We have that one.]");
        assertThat(getResult(createClient().open("/fr/notes").send("title", "Été")))
                .isEqualTo("422 [title: Cette valeur est déjà utilisée.]");

        assertThat(getResult(createClient().open("/sql", "keyed").send("title", "Été")))
                .isEqualTo("422 [title: We have that one.]");
        assertThat(queryColumn(
                        "SELECT title FROM note WHERE id = ?",
                        getRedirectKey(createClient().open("/sql", "keyed").send("title", "Ete"))))
                .containsExactly("Ete");
    }

    @Test
    void reportsForeignKeyViolationAtField() {
        assertThat(getResult(createClient().open("/notes").send("title", "Orphan", "parent", "987654321")))
                .isEqualTo("422 [parent: This does not exist, or no longer does.]");
    }

    @Test
    void storesNestedRepeatsAndMultipleValuesInOrder() {
        String recipe = getRedirectKey(createClient()
                .open("/recipes")
                .send(
                        "title", "Soup",
                        "stages[10].text", "boil",
                        "stages[10].ingredients[0].name", "water",
                        "stages[5].text", " ",
                        "stages[2].text", "chop",
                        "stages[2].ingredients[1].name", "leek",
                        "stages[2].ingredients[0].name", "onion",
                        "share", "on",
                        "email", "a@x.example, b@x.example\r\na@x.example"));

        assertThat(queryColumn(
                        "SELECT CONCAT(s.position, s.text, i.position, i.name) FROM stage s JOIN ingredient i"
                                + " ON i.stage_id = s.id WHERE recipe_id = ? ORDER BY i.id",
                        recipe))
                .containsExactly("1chop1onion", "1chop2leek", "2boil1water");
        assertThat(queryColumn("SELECT token FROM invitation WHERE recipe_id = ?", recipe))
                .hasSize(2)
                .allMatch(token -> token.matches("[0-9a-f]{32}"));
    }

    @Test
    void rollsBackWhenStepFails() {
        TestResponse rejected = postJson(platen, "/recipes", """
                {"title": "Twice", "stages": [{"text": "a"},
                  {"text": "b", "ingredients": [{"name": "salt"}, {"name": "Salt"}]}]}""");
        TestResponse failed = createClient().open("/sql", "broken").send("title", "never");

        assertThat(rejected.getStatus()).isEqualTo(422);
        assertThat(rejected.getJson().at("/errors/0/field").asString()).isEqualTo("stages[1].ingredients[1].name");
        assertThat(failed.getStatus()).isEqualTo(500);
        // Reuse every pooled connection, which would commit any transaction left open on it.
        IntStream.range(0, 8)
                .forEach(i -> getRedirectKey(postJson(platen, "/notes", "{\"title\": \"after " + i + "\"}")));
        assertThat(queryColumn("SELECT title FROM recipe WHERE title = 'Twice'"))
                .isEmpty();
        assertThat(queryColumn("SELECT title FROM note WHERE title = 'never'")).isEmpty();
    }

    @Test
    void storesSubmissionAtSizeLimits() {
        String stages = IntStream.range(0, 1000)
                .mapToObj(i ->
                        "{\"text\": \"%s\", \"ingredients\": [{\"name\": \"a%2$s\"}, {\"name\": \"b%2$s\"}, {\"name\": \"c%2$s\"}]}"
                                .formatted("t".repeat(200), "n".repeat(199)))
                .collect(joining(","));

        String recipe = getRedirectKey(postJson(
                platen, "/recipes", "{\"title\": \"Feast\", \"email\": \"a@b\", \"stages\": [" + stages + "]}"));

        assertThat(queryColumn(
                        "SELECT COUNT(*) FROM ingredient i JOIN stage s ON s.id = stage_id WHERE recipe_id = ?",
                        recipe))
                .containsExactly("3000");
        assertThat(queryColumn("SELECT id FROM invitation WHERE recipe_id = ?", recipe))
                .as("the step's condition is not met")
                .isEmpty();
    }

    record Link(String path, String invitation, String first, String second) {}

    Link invite() {
        String recipe = getRedirectKey(postJson(platen, "/recipes", """
                {"title": "Pie", "share": true, "email": ["a@b"], "stages": [{"text": "mix"}, {"text": "bake"}]}"""));
        List<String> stages = queryColumn("SELECT id FROM stage WHERE recipe_id = ? ORDER BY position", recipe);
        return new Link(
                "/review/"
                        + queryColumn("SELECT token FROM invitation WHERE recipe_id = ?", recipe)
                                .get(0),
                queryColumn("SELECT id FROM invitation WHERE recipe_id = ?", recipe)
                        .get(0),
                "ratings[" + stages.get(0) + "].",
                "ratings[" + stages.get(1) + "].");
    }

    @Test
    void concurrentSubmissionsOfOneLinkStoreOneSetOfRows() throws Exception {
        Link link = invite();

        List<TestResponse> responses = ConcurrentRunner.runConcurrently(
                50,
                () -> createClient()
                        .open("/fr" + link.path())
                        .send(link.first() + "stars", "4", link.second() + "stars", "5"));

        assertThat(responses)
                .filteredOn(response -> response.getStatus() == 303)
                .hasSize(1);
        assertThat(responses.stream()
                        .filter(response -> response.getStatus() != 303)
                        .map(FormClient::getResult))
                .containsOnly("410 [: Ce lien a déjà servi.]");
        assertThat(queryColumn("SELECT stars FROM rating WHERE invitation_id = ?", link.invitation()))
                .containsExactlyInAnyOrder("4", "5");
    }

    @Test
    void failedChecksReportEachItemWithoutConsumingLink() {
        Link link = invite();
        Link other = invite();
        FormClient.LoadedForm form = createClient().open(link.path());

        assertThat(getResult(form.send(link.first() + "stars", "1", other.first() + "stars", "3")))
                .isEqualTo("422 [%sreason: Say why., %sstars: No such stage.]".formatted(link.first(), other.first()));
        assertThat(getResult(form.send(link.first() + "stars", "3")))
                .isEqualTo("422 [" + link.second() + "stars: Rate bake.]");
        assertThat(getRedirectKey(form.send(
                        link.first() + "stars",
                        "3",
                        link.second() + "stars",
                        "3",
                        "token",
                        other.path().substring("/review/".length()),
                        "invitation_id",
                        other.invitation())))
                .isEqualTo(link.invitation());
        assertThat(postJson(platen, "/review/unknown", "{}").getStatus()).isEqualTo(404);
    }

    @Test
    void duplicateSubmissionsCommitOnceWithSameRedirect() throws Exception {
        FormClient.LoadedForm recipe = createClient().open("/recipes");
        Link link = invite();
        FormClient.LoadedForm review = createClient().open(link.path());

        List<String> recipes = ConcurrentRunner.runConcurrently(
                20, () -> getRedirectKey(recipe.send("title", "Once", "stages[0].text", "a")));
        List<String> reviews = ConcurrentRunner.runConcurrently(
                20, () -> getRedirectKey(review.send(link.first() + "stars", "4", link.second() + "stars", "5")));

        assertThat(recipes).isSubsetOf(queryColumn("SELECT id FROM recipe WHERE title = 'Once'"));
        assertThat(queryColumn("SELECT id FROM recipe WHERE title = 'Once'")).hasSize(1);
        assertThat(reviews).containsOnly(link.invitation());
        assertThat(getRedirectKey(recipe.send("title", "Edited after Back", "stages[0].text", "a")))
                .isNotEqualTo(recipes.get(0));
    }

    @Test
    void deletesIdempotencyRecordsAfterResendWindow() {
        getRedirectKey(createClient().open("/notes").send("title", "yesterday"));
        clock.advance(Duration.ofHours(25));

        TestResponse today = createClient().open("/notes").send("title", "today");

        platen.getBean(SubmissionServices.class).getIdempotencyStore().deleteExpiredRecords();

        assertThat(queryColumn("SELECT location FROM platen_receipts")).containsExactly(today.getHeader("Location"));
    }

    @Test
    void onlyOwnerCanChangeRow() {
        FormClient ada = signUpClient("ada");
        FormClient eve = signUpClient("eve");
        String id = getRedirectKey(ada.open("/notes").send("title", "hers"));
        String page = "/note?id=" + id;
        String adasId = select(ada.get("/"), "//user/@id").get(0);

        assertThat(eve.open(page, "edit")
                        .send("title", "mine", "version", "1", "owner", adasId, "user", adasId)
                        .getStatus())
                .isEqualTo(404);
        assertThat(eve.open(page, "delete").send().getStatus()).isEqualTo(404);
        assertThat(postJson(platen, page, "{\"_form\": \"delete\"}")
                        .getJson()
                        .get("status")
                        .asInt())
                .isEqualTo(401);
        assertThat(ada.open(page, "edit")
                        .send("title", "still hers", "version", "1")
                        .getStatus())
                .isEqualTo(303);
    }

    @Test
    void detectsConcurrentUpdate() {
        FormClient ada = signUpClient("editor");
        String id = getRedirectKey(ada.open("/notes").send("title", "original"));
        String page = "/note?id=" + id;

        assertThat(ada.open(page, "edit").send("title", "first", "version", "1").getHeader("Location"))
                .isEqualTo(page);
        assertThat(getResult(ada.open(page, "edit").send("title", "second", "version", "1")))
                .startsWith("409 [: Someone changed this");
        assertThat(queryColumn("SELECT CONCAT(title, version) FROM note WHERE id = ?", id))
                .containsExactly("first2");
    }

    @Test
    void reportsConstraintViolationsOfUpdateAndDelete() {
        FormClient ada = signUpClient("parent owner");
        String id = getRedirectKey(ada.open("/notes").send("title", "parent note"));
        String page = "/note?id=" + id;
        String child = getRedirectKey(ada.open("/notes").send("title", "child", "parent", id));
        assertThat(getResult(ada.open(page, "edit").send("title", "child", "version", "1")))
                .isEqualTo("422 [title: We have that one.]");
        assertThat(getResult(ada.open(page, "delete").send())).startsWith("409 [: This cannot be deleted");
        FormClient.LoadedForm delete = ada.open("/note?id=" + child, "delete");
        assertThat(List.of(delete.send().getStatus(), delete.send().getStatus()))
                .containsOnly(303);
        assertThat(queryColumn("SELECT id FROM note WHERE id = ?", child)).isEmpty();
    }

    @Test
    void retriesAfterDeadlock() throws Exception {
        String a = getRedirectKey(postJson(platen, "/notes", "{\"title\": \"left\"}"));
        String b = getRedirectKey(postJson(platen, "/notes", "{\"title\": \"right\"}"));
        AtomicInteger callCount = new AtomicInteger();

        List<List<Integer>> statuses = ConcurrentRunner.runConcurrently(2, () -> {
            String ids = callCount.getAndIncrement() == 0 ? a + "," + b : b + "," + a;
            return IntStream.range(0, 40)
                    .mapToObj(i -> postJson(platen, "/touch", "{\"ids\": [" + ids + "]}")
                            .getStatus())
                    .toList();
        });

        assertThat(statuses).allSatisfy(each -> assertThat(each).containsOnly(200));
        assertThat(queryColumn("SELECT version FROM note WHERE id IN (?, ?)", a, b))
                .containsOnly("81");
    }

    @Test
    void completesSignUpSignOutAndSignInFlow() {
        FormClient browser = createClient();
        FormClient.LoadedForm signUp = browser.open("/account", "up");
        FormClient duplicateClient = browser.copy();
        String[] input = {"name", "grace", "password", PASSWORD, "again", PASSWORD, "title", "welcome"};

        TestResponse mistyped = signUp.send("name", "grace", "password", PASSWORD, "again", PASSWORD + " ");
        assertThat(getResult(mistyped)).isEqualTo("422 [again: The two entries differ.]");
        assertThat(mistyped.getText()).doesNotContain(PASSWORD);
        assertThat(getResult(signUp.send("name", "grace", "password", "short", "again", "short")))
                .matches("422 \\[password: A password needs at least \\d+ characters.]");
        signUp.send(input);
        new FormClient.LoadedForm(duplicateClient, signUp.action(), signUp.hidden()).send(input);
        assertThat(select(duplicateClient.get("/"), "//user/@id"))
                .isEqualTo(queryColumn("SELECT owner FROM note WHERE title = 'welcome'"))
                .hasSize(1);

        browser.open("/account", "change").send("current", PASSWORD, "password", PASSWORD + "!");
        browser.open("/account", "out").send();
        FormClient.LoadedForm signIn = browser.open(browser.get("/note?id=5").getHeader("Location"), "in");
        assertThat(getResult(signIn.send("name", "grace", "password", PASSWORD)))
                .isEqualTo("422 [: The name or the password is wrong.]");
        assertThat(signIn.send("name", "grace", "password", PASSWORD + "!").getHeader("Location"))
                .isEqualTo("/note?id=5");
        assertThat(select(browser.get("/"), "//user/@name")).containsExactly("grace");
    }

    @Test
    void excludesPasswordFromIdempotencyRecordId() {
        FormClient.LoadedForm signUp = createClient().open("/account", "up");
        List<List<String>> recordIds = Stream.of(PASSWORD, "quite another")
                .map(password -> {
                    database.createJdbcClient()
                            .sql("DELETE FROM platen_receipts")
                            .update();
                    database.createJdbcClient()
                            .sql("DELETE FROM platen_accounts WHERE name = 'twin'")
                            .update();
                    getRedirectKey(signUp.send("name", "twin", "password", password, "again", password));
                    return queryColumn("SELECT id FROM platen_receipts");
                })
                .toList();

        assertThat(recordIds.get(0)).hasSize(1).isEqualTo(recordIds.get(1));
    }

    @Test
    void acceptsDuplicatePasswordChangeOnlyWithSamePassword() {
        FormClient.LoadedForm change = signUpClient("changer").open("/account", "change");

        assertThat(change.send("current", PASSWORD, "password", "second one").getStatus())
                .isEqualTo(303);
        assertThat(change.send("current", PASSWORD, "password", "second one").getStatus())
                .isEqualTo(303);
        assertThat(change.send("current", "second one", "password", "third one").getStatus())
                .isEqualTo(422);
        assertThat(createClient()
                        .open("/account", "in")
                        .send("name", "changer", "password", "second one")
                        .getStatus())
                .isEqualTo(303);
    }

    @Test
    void duplicateSignsInOnlyWithinWindowWithCorrectPassword() {
        signUpClient("clicker");
        FormClient first = createClient();
        FormClient.LoadedForm form = first.open("/account", "logged");
        FormClient cookieless = first.copy();
        Function<String, String> sendAgain = password -> {
            FormClient browser = cookieless.copy();
            TestResponse response = new FormClient.LoadedForm(browser, form.action(), form.hidden())
                    .send("name", "clicker", "password", password, "title", "came in");
            return response.getStatus() + " " + select(browser.get("/"), "//user/@name");
        };

        assertThat(List.of(sendAgain.apply(PASSWORD), sendAgain.apply(PASSWORD)))
                .containsOnly("303 [clicker]");
        assertThat(sendAgain.apply("a wrong one")).isEqualTo("422 []");
        clock.advance(Duration.ofMinutes(2));
        assertThat(sendAgain.apply(PASSWORD)).isEqualTo("303 []");
    }

    @Test
    void conditionMatchesAnyNonEmptyString() {
        FormClient.LoadedForm form = createClient().open("/conditions");

        for (String text : List.of("0", "false")) {
            assertThat(getResult(form.send("text", text))).isEqualTo("422 [text: We have that one.]");
        }
    }

    @Test
    void conditionComparesNumbersByValue() {
        FormClient.LoadedForm form = createClient().open("/conditions");

        assertThat(form.send("amount", "0").getStatus()).isEqualTo(303);
        assertThat(form.send("amount", "2.5").getStatus()).isEqualTo(303);
        assertThat(getResult(form.send("amount", "2"))).isEqualTo("422 [amount: This value cannot be used.]");
        assertThat(getResult(form.send("amount", "x"))).isEqualTo("422 [amount: Choose one of the options.]");
    }

    @Test
    void rollsBackSignUpWhenLaterStepFails() {
        createClient().open("/notes").send("title", "spoken for");
        FormClient browser = createClient();

        TestResponse response = browser.open("/account", "up")
                .send("name", "late", "password", PASSWORD, "again", PASSWORD, "title", "spoken for");

        assertThat(getResult(response)).isEqualTo("422 [title: We have that one.]");
        assertThat(queryColumn("SELECT id FROM platen_accounts WHERE name = 'late'"))
                .isEmpty();
        assertThat(select(browser.get("/"), "//user")).isEmpty();
    }

    @Test
    void setsAndClearsSessionState() {
        FormClient browser = createClient();

        browser.open("/account", "color").send("color", "teal");
        assertThat(select(browser.get("/"), "/out/@color")).containsExactly("teal");
        browser.open("/account", "color").send();
        assertThat(select(browser.get("/"), "/out/@color")).containsExactly("");
    }

    @Test
    void duplicateSubmissionResumesOriginalSession() {
        FormClient browser = createClient();
        FormClient.LoadedForm form = browser.open("/account", "draft");

        form.sendAndDiscardResponse("title", "remembered");
        form.sendAndDiscardResponse("title", "remembered");
        form.send("title", "remembered");

        assertThat(select(browser.get("/"), "/out/@color"))
                .isEqualTo(queryColumn("SELECT id FROM note WHERE title = 'remembered'"));
    }

    @Test
    void duplicateSignUpOrSignInRetainsState() {
        for (String name : List.of("up", "in")) {
            FormClient browser = createClient();
            browser.open("/account", "color").send("color", "plum");
            FormClient.LoadedForm form = browser.open("/account", name);
            String[] input = {"name", "shopper", "password", PASSWORD, "again", PASSWORD};

            form.sendAndDiscardResponse(input);
            form.send(input);

            assertThat(select(browser.get("/"), "/out/@color, //user/@name")).containsExactly("plum", "shopper");
        }
    }
}
