package dev.platen.surveys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.Chromium;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.CookieJar;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeOptions;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The sample's survey application, which consists only of site files. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SurveysContract {

    @AutoClose
    private final TestSite site = TestSite.createSample();

    @AutoClose
    private RunningPlaten platen;

    private TempDatabase database;
    private SurveyUser teacher;

    abstract TestDatabase getVendor();

    @BeforeAll
    void start() {
        database = getVendor().create();
        platen = RunningPlaten.start(site, database.getSettings("platen.renderers.wait=60s"));
        teacher = SurveyUser.signUp(platen, "teacher");
    }

    /** A link to a new test, with the IDs of its questions and choices, in order. */
    private record Invitation(String results, String link, List<String> questions, List<String> choices) {

        String createAnswers(String one, String several, String rest) {
            return "{\"answers\": {\"%s\": {\"choice_id\": [%s]}, \"%s\": {\"choice_id\": [%s]}%s}}"
                    .formatted(questions.get(0), one, questions.get(1), several, rest);
        }

        String createCorrectAnswers() {
            return createAnswers(choices.get(1), choices.get(2) + "," + choices.get(3), "");
        }
    }

    private Invitation createInvitation(String title) {
        String results = teacher.createTest(title);
        String link = teacher.inviteRespondents(results, "A pupil").get(0);
        String page = platen.getPage(link);
        return new Invitation(
                results,
                link,
                SurveyUser.findAll(page, "name=\"answers\\[(\\d+)]"),
                SurveyUser.findAll(page, "value=\"(\\d+)\" name=\"answers\\[\\d+].choice_id"));
    }

    private TestResponse submitAnswers(Invitation invitation, String json) {
        return new SurveyUser(platen).post(invitation.link(), json);
    }

    private long countResponses(Invitation invitation) {
        return platen.getBean(JdbcClient.class)
                .sql("SELECT COUNT(*) FROM response r JOIN respondent p ON p.id = r.respondent_id WHERE p.token = ?")
                .param(invitation.link().substring("/answer/".length()))
                .query(Long.class)
                .single();
    }

    @Test
    void concurrentSubmissionsOfOneLinkStoreOneSetOfAnswers() throws Exception {
        Invitation invitation = createInvitation("Fifty");

        List<Integer> statuses = ConcurrentRunner.runConcurrently(
                50,
                () -> submitAnswers(invitation, invitation.createCorrectAnswers())
                        .getStatus());

        assertThat(statuses).containsOnly(200, 410).containsOnlyOnce(200);
        assertThat(countResponses(invitation)).isEqualTo(3);
        assertThat(teacher.get(invitation.results()).getText()).contains("1 of 1 answered", "Scores: 3 of 3");
    }

    @Test
    void awardsPointsOnlyForExactlyCorrectChoices() {
        Invitation tooFew = createInvitation("Too few");
        submitAnswers(
                        tooFew,
                        tooFew.createAnswers(
                                tooFew.choices().get(1), tooFew.choices().get(2), ""))
                .assertOk();
        Invitation tooMany = createInvitation("Too many");
        submitAnswers(
                        tooMany,
                        tooMany.createAnswers(
                                tooMany.choices().get(0),
                                String.join(",", tooMany.choices().subList(2, 5)),
                                ""))
                .assertOk();

        assertThat(teacher.get(tooFew.results()).getText()).contains("Scores: 1 of 3");
        assertThat(teacher.get(tooMany.results()).getText()).contains("Scores: 0 of 3");
    }

    /** Question i is worth 2^i points, so the score identifies the questions that earned theirs. */
    @Test
    void scoresOfRandomAnswersMatchASetComparison() {
        int questionCount = 6;
        Random random = new Random(11);
        int[] correctMasks = random.ints(questionCount, 1, 8).toArray();
        String elements = IntStream.range(0, questionCount)
                .mapToObj(i -> """
                        {"type": "several", "prompt": "?", "points": %d, "choices": [
                          {"label": "a", "correct": %b}, {"label": "b", "correct": %b}, {"label": "c", "correct": %b}]}""".formatted(
                        1 << i, (correctMasks[i] & 1) > 0, (correctMasks[i] & 2) > 0, (correctMasks[i] & 4) > 0))
                .collect(joining(","));
        String results = teacher.createAssessment(
                "{\"title\": \"Random\", \"kind\": \"test\", \"elements\": [" + elements + "]}");
        List<String> links = teacher.inviteRespondents(results, String.join("\\n", "abcdefghijkl".split("")));
        assertThat(links).hasSize(12);
        String page = platen.getPage(links.get(0));
        List<String> questionIds = SurveyUser.findAll(page, "name=\"answers\\[(\\d+)]");
        List<String> choiceIds = SurveyUser.findAll(page, "value=\"(\\d+)\" name=\"answers");

        for (String link : links) {
            int expectedScore = 0;
            StringJoiner responses = new StringJoiner(",", "{\"answers\": {", "}}");
            for (int i = 0; i < questionCount; i++) {
                int selectedMask = random.nextInt(4) == 0 ? correctMasks[i] : random.nextInt(8);
                expectedScore += selectedMask == correctMasks[i] ? 1 << i : 0;
                List<String> selectedIds = IntStream.range(0, 3)
                        .filter(bit -> (selectedMask >> bit & 1) > 0)
                        .mapToObj(choiceIds.subList(3 * i, 3 * i + 3)::get)
                        .toList();
                responses.add("\"" + questionIds.get(i) + "\": {\"choice_id\": " + selectedIds + "}");
            }
            new SurveyUser(platen).post(link, responses.toString()).assertOk();

            assertThat(platen.getBean(JdbcClient.class)
                            .sql("SELECT score FROM respondent WHERE token = ?")
                            .param(link.substring("/answer/".length()))
                            .query(Integer.class)
                            .single())
                    .as(responses.toString())
                    .isEqualTo(expectedScore);
        }
    }

    @Test
    void aTestAtTheDocumentedLimitsIsScored() {
        String choices = String.join(",", nCopies(20, "{\"label\": \"a\", \"correct\": true}"));
        String question = """
                {"type": "several", "prompt": "?", "mandatory": true, "points": 1, "choices": [%s]}""".formatted(choices);
        String results = teacher.createAssessment("{\"title\": \"Largest\", \"kind\": \"test\", \"elements\": [%s]}"
                .formatted(String.join(",", nCopies(200, question))));
        String link = teacher.inviteRespondents(results, "A pupil").get(0);
        String page = platen.getPage(link);
        List<String> questionIds = SurveyUser.findAll(page, "name=\"answers\\[(\\d+)]");
        List<String> choiceIds = SurveyUser.findAll(page, "value=\"(\\d+)\" name=\"answers");
        String responses = IntStream.range(0, 200)
                .mapToObj(i -> "\"%s\": {\"choice_id\": %s}"
                        .formatted(questionIds.get(i), choiceIds.subList(Math.max(1, 20 * i), 20 * i + 20)))
                .collect(joining(",", "{\"answers\": {", "}}"));

        new SurveyUser(platen).post(link, responses).assertOk();

        assertThat(teacher.get(results).getText()).contains("Scores: 199 of 200");
    }

    private static String createDraftJson(String title, String draftKey, int revision) {
        return "{\"draft_key\": \"%s\", \"revision\": %d, ".formatted(draftKey, revision)
                + SurveyUser.TEST_JSON_FORMAT.formatted(title, false, true).substring(1);
    }

    @Test
    void aLaterRevisionOfADraftReplacesItsAssessment() {
        String replaced = teacher.createAssessment(createDraftJson("First revision", "replaced", 1));
        teacher.get(replaced).assertOk();

        teacher.createAssessment(createDraftJson("Second revision", "replaced", 2));

        assertThat(teacher.get("/surveys").getText())
                .contains("Second revision")
                .doesNotContain("First revision");
        assertThat(teacher.get(replaced).getStatus()).isEqualTo(404);
    }

    @Test
    void aDelayedSaveDoesNotReplaceALaterRevision() {
        String results = teacher.createAssessment(createDraftJson("Newer", "delayed", 2));

        assertThat(teacher.post("/surveys/new", createDraftJson("Older", "delayed", 1))
                        .getStatus())
                .isEqualTo(409);
        assertThat(teacher.get(results).assertOk().getText()).contains("Newer");
    }

    @Test
    void aDraftDoesNotReplaceAnAssessmentThatHasRespondents() {
        String link = teacher.inviteRespondents(
                        teacher.createAssessment(createDraftJson("In use", "invited", 1)), "A pupil")
                .get(0);

        assertThat(teacher.post("/surveys/new", createDraftJson("Edited", "invited", 2))
                        .getStatus())
                .isEqualTo(409);
        assertThat(platen.getPage(link)).contains("In use");
    }

    @Test
    void aDraftDoesNotReplaceAnotherAccountsAssessment() {
        String results = teacher.createAssessment(createDraftJson("Original", "foreign", 1));

        assertThat(SurveyUser.signUp(platen, "other")
                        .post("/surveys/new", createDraftJson("Foreign", "foreign", 2))
                        .getStatus())
                .isEqualTo(422);
        assertThat(teacher.get(results).assertOk().getText()).contains("Original");
    }

    @Test
    void aPageScriptCannotPostForAnAccountWithoutAToken() {
        String json = SurveyUser.TEST_JSON_FORMAT.formatted("Unbound", false, true);

        assertThat(teacher.postWithHeader("/surveys/new", json, "Sec-Fetch-Site", "same-origin")
                        .getStatus())
                .isEqualTo(403);
        assertThat(teacher.get("/surveys").getText()).doesNotContain("Unbound");
    }

    @Test
    void redisplaysRejectedAnswerWithError() {
        Invitation invitation = createInvitation("Refused");
        CookieJar cookies = new CookieJar();
        String page =
                cookies.send("GET", platen.getUrl(invitation.link()), null).getText();
        String body = "_csrf=%s&answers[%s].comment=Retained"
                .formatted(
                        SurveyUser.findAll(page, "name=\"_csrf\" value=\"([^\"]+)")
                                .get(0),
                        invitation.questions().get(3));

        TestResponse rejection = cookies.send(
                "POST", platen.getUrl(invitation.link()), body, "Content-Type", "application/x-www-form-urlencoded");

        assertThat(rejection.getText().split("<fieldset"))
                .filteredOn(section -> section.contains("<p class=\"error\">"))
                .singleElement()
                .asString()
                .contains("Two and two?");
        assertThat(rejection.getText())
                .contains(
                        ">Retained</textarea>",
                        "<a href=\"#q" + invitation.questions().get(0) + "\">1</a>");
    }

    @Test
    void resultsShowEachRatingAndCommentUnderItsQuestion() {
        Invitation invitation = createInvitation("Rated");
        String rest = ", \"%s\": {\"rating\": 4}, \"%s\": {\"comment\": \"Nothing\"}"
                .formatted(invitation.questions().get(2), invitation.questions().get(3));
        submitAnswers(invitation, invitation.createAnswers(invitation.choices().get(1), "", rest))
                .assertOk();

        assertThat(teacher.get(invitation.results())
                        .getText()
                        .replaceAll("<[^>]+>", " ")
                        .replaceAll("\\s+", " "))
                .containsPattern("2. Primes\\? .* 3. How hard\\? .* 4 1 .*100.* 5 0 ")
                .contains("Anything else? Nothing A pupil");
    }

    @Test
    void rejectsInvalidAnswersWithoutConsumingLink() {
        Invitation invitation = createInvitation("Unfit");
        Invitation other = createInvitation("Another");
        List<String> choices = invitation.choices();
        List<String> invalidAnswers = List.of(
                invitation.createAnswers("", choices.get(2), ""),
                invitation.createAnswers(choices.get(0) + "," + choices.get(1), "", ""),
                invitation.createAnswers(choices.get(2), "", ""),
                invitation.createAnswers(other.choices().get(1), "", ""),
                invitation.createAnswers(
                        choices.get(1), "", ", \"" + invitation.questions().get(2) + "\": {\"rating\": 6}"),
                invitation.createAnswers(
                        choices.get(1), "", ", \"" + invitation.questions().get(3) + "\": {\"rating\": 1}"),
                invitation.createAnswers(
                        choices.get(1), "", ", \"" + other.questions().get(3) + "\": {\"comment\": \"planted\"}"));

        assertThat(invalidAnswers)
                .allSatisfy(json -> assertThat(submitAnswers(invitation, json).getStatus())
                        .as(json)
                        .isEqualTo(422));
        assertThat(countResponses(invitation)).isZero();
        submitAnswers(invitation, invitation.createCorrectAnswers()).assertOk();
    }

    @Test
    void closedAssessmentRejectsAnswers() {
        Invitation invitation = createInvitation("Closed");
        teacher.changeSettings(invitation.results(), "Closed", false, 1);

        assertThat(platen.getPage(invitation.link()))
                .contains("takes no more answers")
                .doesNotContain("Two and two");
        assertThat(submitAnswers(invitation, invitation.createCorrectAnswers()).getStatus())
                .isEqualTo(410);
        assertThat(countResponses(invitation)).isZero();
    }

    private TestResponse postInvitation(String results, String names) {
        return teacher.post(results + "/respondents", "{\"_form\": \"invite\", \"name\": \"" + names + "\"}");
    }

    private List<String> listRespondentNames(String results) {
        return platen.getBean(JdbcClient.class)
                .sql("SELECT name FROM respondent WHERE assessment_id = ? ORDER BY name")
                .param(Long.valueOf(results.substring("/surveys/".length())))
                .query(String.class)
                .list();
    }

    @Test
    void repeatedListInvitesOnlyNewNames() {
        String results = teacher.createTest("Repeated");
        List<String> links = teacher.inviteRespondents(results, "Ann\\nRene");

        TestResponse response = postInvitation(results, "ANN\\nRene\\nRené\\nZoe\\nzoe");

        assertThat(listRespondentNames(results)).containsExactly("Ann", "Rene", "René", "Zoe");
        assertThat(teacher.get(response.getHeader("Location")).getText())
                .contains("2 new links were made")
                .contains(links);
    }

    @Test
    void concurrentListsInviteEachNameOnce() throws Exception {
        String results = teacher.createTest("Concurrent");

        List<String> locations = ConcurrentRunner.runConcurrently(
                6, () -> postInvitation(results, "Ann\\nBo").assertOk().getHeader("Location"));

        assertThat(listRespondentNames(results)).containsExactly("Ann", "Bo");
        assertThat(locations).containsOnlyOnce(results + "/respondents?added=2");
    }

    @Test
    void closedAssessmentRejectsInvitations() {
        String results = teacher.createTest("No entry");
        teacher.changeSettings(results, "No entry", false, 1);

        assertThat(postInvitation(results, "Late").getStatus()).isEqualTo(409);
        assertThat(teacher.get(results + "/respondents").getText())
                .contains("0 of 0 answered · closed", "takes no invitations")
                .doesNotContain("<textarea");
    }

    @Test
    void usedLinkCannotBeWithdrawn() {
        Invitation invitation = createInvitation("Used");
        String respondents = invitation.results() + "/respondents";
        String respondentId = SurveyUser.findAll(
                        teacher.get(respondents).getText(), "name=\"respondent\" value=\"(\\d+)")
                .get(0);
        submitAnswers(invitation, invitation.createCorrectAnswers()).assertOk();

        TestResponse response =
                teacher.post(respondents, "{\"_form\": \"withdraw\", \"respondent\": " + respondentId + "}");

        assertThat(response.getText()).contains("has answered in the meantime");
        assertThat(countResponses(invitation)).isEqualTo(3);
    }

    @Test
    void logDescribesEachChange() {
        SurveyUser author = SurveyUser.signUp(platen, "logged");
        String results = author.createTest("quiz");
        author.inviteRespondents(results, "Ann\\nBo");
        author.inviteRespondents(results, "Ann");
        String respondentId = SurveyUser.findAll(
                        author.get(results + "/respondents").getText(), "name=\"respondent\" value=\"(\\d+)")
                .get(0);
        author.post(results + "/respondents", "{\"_form\": \"withdraw\", \"respondent\": " + respondentId + "}")
                .assertOk();
        author.changeSettings(results, "Quiz", false, 1);
        author.changeSettings(results, "Quiz", false, 2);
        author.changeSettings(results, "Quiz", true, 3);

        assertThat(Pattern.compile("<td class=\"user-text\">([^<]+)")
                        .matcher(author.get("/surveys/log").getText())
                        .results()
                        .map(match -> match.group(1)))
                .containsExactly(
                        "Reopened “Quiz”",
                        "Closed “Quiz”",
                        "Renamed “quiz” to “Quiz”",
                        "Withdrew the link of Ann to “quiz”",
                        "Invited 2 respondents to “quiz”",
                        "Created “quiz”",
                        "Created the account");
    }

    @Test
    void downloadNumbersQuestionsAsPagesDo() {
        Invitation invitation = createInvitation("Numbered");
        assertThat(platen.getPage(invitation.link())).contains(">1. Two and two?<", ">4. Anything else?<");
        String comment = ", \"%s\": {\"comment\": \"Two things:\\n- more\\n- less\"}"
                .formatted(invitation.questions().get(3));
        submitAnswers(invitation, invitation.createAnswers(invitation.choices().get(1), "", comment))
                .assertOk();

        assertThat(teacher.get(invitation.results()).getText()).contains(">1. Two and two?<", ">4. Anything else?<");
        assertThat(teacher.get(invitation.results() + "/answers.csv").getText())
                .contains(",1,\"Two and two?\",\"four\"", ",4,\"Anything else?\",,,\"Two things:\n- more\n- less\"");
    }

    @Test
    void hidesCorrectChoicesFromRespondent() {
        List<String> pages = Stream.of(
                        SurveyUser.TEST_JSON_FORMAT.formatted("Same", true, false),
                        SurveyUser.TEST_JSON_FORMAT.formatted("Same", false, true))
                .map(json -> platen.getPage(teacher.inviteRespondents(teacher.createAssessment(json), "A pupil")
                        .get(0)))
                .map(page -> page.replaceAll("/answer/\\w+|name=\"_(csrf|once)\" value=\"[^\"]*\"|\\d+", ""))
                .toList();

        assertThat(pages.get(0)).contains("three", "four").isEqualTo(pages.get(1));
    }

    @Test
    void rejectsTestWithoutCorrectChoice() {
        TestResponse rejection =
                teacher.post("/surveys/new", SurveyUser.TEST_JSON_FORMAT.formatted("Unmarked", false, false));

        assertThat(rejection.getJson().at("/errors/0/field").asString()).isEqualTo("elements[1].prompt");
        assertThat(teacher.get("/surveys").getText()
                        + teacher.get("/surveys/log").getText())
                .doesNotContain("Unmarked");
    }

    @Test
    void isolatesDataBetweenAdministrators() {
        Invitation invitation = createInvitation("Private paper");
        String id = invitation.results().substring("/surveys/".length());
        submitAnswers(invitation, invitation.createCorrectAnswers()).assertOk();
        String waiting =
                teacher.inviteRespondents(invitation.results(), "Not yet").get(0);
        String respondent = SurveyUser.findAll(
                        teacher.get(invitation.results() + "/respondents").getText(),
                        "name=\"respondent\" value=\"(\\d+)")
                .get(0);
        SurveyUser rival = SurveyUser.signUp(platen, "rival");
        String own = rival.createTest("Own paper");

        for (String page : List.of("", "/respondents", "/settings", "/answers.csv", "/respondents.csv", "/links.csv")) {
            teacher.get(invitation.results() + page).assertOk();
            assertThat(rival.get(invitation.results() + page).getStatus())
                    .as(page)
                    .isEqualTo(404);
            assertThat(platen.get(invitation.results() + page).getStatus())
                    .as(page)
                    .isEqualTo(401);
        }
        for (String page : List.of("/surveys", "/surveys/log", "/surveys/new?id=" + id, own + "?id=" + id)) {
            assertThat(rival.get(page).assertOk().getText()).as(page).doesNotContain("Private paper");
        }
        String extras = ", \"id\": " + id + ", \"assessment_id\": " + id + ", \"owner\": 1, \"user\": 1}";
        assertThat(rival.post(invitation.results() + "/respondents", "{\"_form\": \"invite\", \"name\": \"spy\"}")
                        .getStatus())
                .isEqualTo(404);
        assertThat(rival.post(invitation.results() + "/settings", "{\"_form\": \"delete\", \"sure\": true}")
                        .getStatus())
                .isEqualTo(404);
        assertThat(rival.post(own + "/respondents", "{\"_form\": \"withdraw\", \"respondent\": " + respondent + extras)
                        .getStatus())
                .isEqualTo(404);
        rival.post(own + "/respondents", "{\"_form\": \"invite\", \"name\": \"spy\"" + extras)
                .assertOk();
        rival.post(own + "/settings", "{\"_form\": \"delete\", \"sure\": true" + extras)
                .assertOk();

        assertThat(teacher.get(invitation.results() + "/respondents").assertOk().getText())
                .contains("A pupil", waiting)
                .doesNotContain("spy");
        assertThat(rival.get("/surveys/log").getText()).contains("Deleted “Own paper”");
    }

    @Test
    void escapesUserInputInPagesAndDownloads() {
        String typed = "=1+1 <script>alert(1)</script> '); DROP TABLE response; -- {0} 😀";
        Invitation invitation = createInvitation(typed);
        teacher.inviteRespondents(invitation.results(), typed);
        submitAnswers(
                        invitation,
                        invitation.createAnswers(
                                invitation.choices().get(1),
                                "",
                                ", \"" + invitation.questions().get(3) + "\": {\"comment\": \"" + typed + "\"}"))
                .assertOk();

        for (String page : List.of(
                invitation.results(),
                invitation.results() + "/respondents",
                "/surveys",
                "/surveys/log",
                invitation.link())) {
            assertThat(teacher.get(page).assertOk().getText())
                    .as(page)
                    .contains(typed.replace("<", "&lt;").replace(">", "&gt;"));
        }
        assertThat(teacher.get(invitation.results() + "/answers.csv").getText()).contains("\"'=1+1 <script>");
    }

    @Test
    void theSampleOwnerHasResultsAndCannotSignIn() {
        assertThat(platen.getBean(JdbcClient.class)
                        .sql("SELECT COUNT(*) FROM assessment WHERE owner = -1")
                        .query(Long.class)
                        .single())
                .isEqualTo(2);
        assertThat(new SurveyUser(platen)
                        .post("/account/sign-in", "{\"name\": \"sample\", \"password\": \"sample\"}")
                        .getStatus())
                .isEqualTo(422);
    }

    @Test
    void aSampleAssessmentCanBeAnswered() {
        platen.getBean(JdbcClient.class)
                .sql("INSERT INTO respondent (id, assessment_id, name, token) VALUES (-1, 2, 'Late', 'late')")
                .update();
        String question = SurveyUser.findAll(platen.getPage("/answer/late"), "name=\"answers\\[(.+?)]")
                .get(0);

        TestResponse response = PlatenClient.send(
                "POST",
                platen.getUrl("/answer/late"),
                "{\"answers\": {\"" + question + "\": {\"rating\": 3}}}",
                "Content-Type",
                "application/json");

        assertThat(response.getStatus()).isEqualTo(200);
    }

    @Test
    void completesWorkflowByKeyboardOnly(@TempDir Path downloads) {
        ChromeOptions options = new ChromeOptions();
        options.setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        ChromeDriver browser = Chromium.start(options);
        try {
            Keyboard keys = new Keyboard(browser);
            browser.get(platen.getUrl("/surveys"));
            keys.tabTo("main a[href$='sign-up']").type(Keys.ENTER).awaitText("as respondents will see it");
            keys.tabTo("[name=display_name]").type("A typist", Keys.TAB, "typist", Keys.TAB, "long enough", Keys.ENTER);
            keys.awaitText("no survey or test yet")
                    .tabTo("main a.button")
                    .type(Keys.ENTER)
                    .awaitText("no right answers");

            keys.tabTo("#title")
                    .type("Capitals", Keys.TAB, Keys.ARROW_DOWN)
                    .tabTo("#next")
                    .type(Keys.ENTER);
            keys.tabTo("[data-add=one]").type(Keys.ENTER, "Of Peru?", Keys.TAB, "Quito");
            keys.tabTo(".choices li:last-child [data-key=label]").type("Lima", Keys.TAB, Keys.SPACE);
            browser.navigate().back();
            browser.navigate().refresh();
            assertThat(browser.findElement(By.id("title")).getDomProperty("value"))
                    .isEqualTo("Capitals");

            keys.tabTo("#next")
                    .type(Keys.ENTER)
                    .tabTo("[data-add=free]")
                    .type(Keys.ENTER, "Why?")
                    .tabTo("#next")
                    .type(Keys.ENTER);
            keys.awaitText("Lima ✓");
            assertThat(
                            browser.executeScript(
                                    "return performance.getEntriesByType('resource').filter(each => each.initiatorType == 'fetch').length"))
                    .isEqualTo(0L);
            keys.tabTo("#next").type(Keys.ENTER, Keys.ENTER).awaitText("0 of 0 answered");

            keys.tabTo("textarea")
                    .type("First", Keys.ENTER, "Second", Keys.TAB, Keys.ENTER)
                    .awaitText("0 of 2 answered");
            String respondents = browser.getCurrentUrl();
            keys.tabTo("a.link").type(Keys.ENTER).awaitText("From A typist");
            keys.tabTo("input[type=radio]")
                    .type(Keys.ARROW_DOWN, Keys.TAB, "It is on the coast.", Keys.TAB, Keys.ENTER)
                    .awaitText("Thank you");

            browser.get(respondents);
            keys.tabTo(".tabs a").type(Keys.ENTER).awaitText("Scores: 1 of 1").awaitText("It is on the coast.");
            keys.tabTo("a[href$='answers.csv']").type(Keys.ENTER);
            Path csv =
                    downloads.resolve("answers-" + respondents.replaceAll(".*/surveys/|/respondents.*", "") + ".csv");
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(csv).content(UTF_8).contains("\"Of Peru?\",\"Lima\""));

            browser.get(platen.getUrl("/surveys"));
            assertThat(browser.findElements(By.linkText("Capitals"))).hasSize(1);
        } finally {
            browser.quit();
        }
    }
}
