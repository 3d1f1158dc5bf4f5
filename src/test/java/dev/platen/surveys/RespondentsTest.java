package dev.platen.surveys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Compares what Chromium shows in the questionnaire and the list of respondents with what the database stores. */
@Tag("slow")
class RespondentsTest extends BrowserTestBase {

    /** No question is mandatory, so the browser's validation prevents no submission. */
    private static final String TEST_JSON = """
            {"title": "Optional", "kind": "test", "elements": [
              {"type": "one", "prompt": "Peru?", "points": 1, "choices": [{"label": "Lima", "correct": true}, {"label": "Quito"}]},
              {"type": "several", "prompt": "Primes?", "choices": [{"label": "two"}, {"label": "five"}]},
              {"type": "scale", "prompt": "How hard?"},
              {"type": "free", "prompt": "Why?"}]}""";

    @AutoClose
    private static final TestSite site = TestSite.createSample();

    @AutoClose
    private static final RunningPlaten platen = RunningPlaten.start(site, "platen.renderers.wait=60s");

    private static SurveyUser teacher;

    private String resultsPath;
    private String link;

    @BeforeAll
    static void signInTeacher() {
        teacher = SurveyUser.signUp(platen, "teacher");
        signIn(platen, "teacher");
    }

    @BeforeEach
    void inviteRespondent() {
        resultsPath = teacher.createAssessment(TEST_JSON);
        link = platen.getUrl(teacher.inviteRespondents(resultsPath, "Ann").get(0));
    }

    private long getAssessmentId() {
        return Long.parseLong(resultsPath.substring("/surveys/".length()));
    }

    private List<String> getStoredAnswers() {
        return platen.getBean(JdbcClient.class)
                .sql("""
                        SELECT CONCAT(c.label, r.rating, r.comment) FROM element e JOIN response r ON r.element_id = e.id
                        LEFT JOIN choice c ON c.id = r.choice_id WHERE e.assessment_id = ? ORDER BY e.position, c.position""")
                .param(getAssessmentId())
                .query(String.class)
                .list();
    }

    /** Formats the name and the URL of each unused link. */
    private List<String> getStoredLinks(String format) {
        return platen.getBean(JdbcClient.class)
                .sql("SELECT name, token FROM respondent WHERE assessment_id = ? AND answered IS NULL ORDER BY name")
                .param(getAssessmentId())
                .query((row, index) -> format.formatted(row.getString(1), platen.getUrl("/answer/" + row.getString(2))))
                .list();
    }

    private static List<String> getDisplayedAnswers() {
        List<?> answers = (List<?>) browser.executeScript("""
                return [...document.querySelectorAll("#answers fieldset :is(:checked, textarea)")].filter((input) => input.value)
                  .map((input) => input.closest("label")?.textContent ?? input.value);""");
        return answers.stream().map(String::valueOf).toList();
    }

    private static void answerAllQuestions() {
        new Keyboard(browser)
                .tabTo("[type=radio]")
                .type(
                        Keys.SPACE,
                        Keys.TAB,
                        Keys.SPACE,
                        Keys.TAB,
                        Keys.SPACE,
                        Keys.TAB,
                        Keys.ARROW_DOWN,
                        Keys.TAB,
                        "A & b");
    }

    @Test
    void enterOnChoiceSubmitsNothing() {
        browser.get(link);
        new Keyboard(browser).tabTo("[type=radio]").type(Keys.ENTER);
        answerAllQuestions();
        findElement("[type=radio]").sendKeys(Keys.ENTER);
        findElement("[type=checkbox]").sendKeys(Keys.ENTER);
        findElement("textarea").sendKeys("!", Keys.TAB, Keys.ENTER);

        waitForText("Thank you");
        assertThat(getStoredAnswers()).containsExactly("Lima", "two", "five", "2", "A & b!");
    }

    @Test
    void answersSurviveReloadAndLanguageSwitch() {
        browser.get(link);
        answerAllQuestions();
        List<String> displayed = getDisplayedAnswers();

        browser.navigate().refresh();
        assertThat(getDisplayedAnswers()).isEqualTo(displayed);
        click(".languages [lang=fr]");
        waitForText("Envoyer mes réponses");
        assertThat(getDisplayedAnswers()).isEqualTo(displayed);
        click("#send");

        waitForText("Merci.");
        assertThat(getStoredAnswers()).hasSize(5).isEqualTo(displayed);
    }

    @Test
    void newTabShowsNoAnswersByDefault() {
        browser.get(link);
        answerAllQuestions();

        browser.switchTo().newWindow(WindowType.TAB).get(link);

        assertThat(getDisplayedAnswers()).isEmpty();
    }

    @Test
    void newTabShowsAnswersThatAreKeptOnDevice() {
        browser.get(link);
        answerAllQuestions();
        List<String> displayed = getDisplayedAnswers();
        click("#keep-draft");

        browser.switchTo().newWindow(WindowType.TAB).get(link);

        assertThat(getDisplayedAnswers()).hasSize(5).isEqualTo(displayed);
        assertThat(findElement("#keep-draft").isSelected()).isTrue();
    }

    @Test
    void nextRespondentInSameTabCannotSeeEarlierAnswers() {
        String nextLink =
                platen.getUrl(teacher.inviteRespondents(resultsPath, "Bo").get(1));
        browser.get(link);
        answerAllQuestions();

        browser.get(nextLink);
        assertThat(getDisplayedAnswers()).isEmpty();
        browser.navigate().back();

        waitForText("For Ann.");
        assertThat(getDisplayedAnswers()).isEmpty();
    }

    @Test
    void backShowsLatestAnswers() {
        browser.get(link);
        answerAllQuestions();
        click(".languages [lang=fr]");
        waitForText("Envoyer mes réponses");
        click("[type=checkbox]");
        findElement("textarea").sendKeys("!");

        browser.navigate().back();

        waitForText("Send my answers");
        assertThat(getDisplayedAnswers()).containsExactly("Lima", "five", "2", "A & b!");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void sentAnswersAreRemovedFromBrowser(boolean isKeptOnDevice) {
        String countDraftsScript = "return localStorage.length + sessionStorage.length";
        browser.get(link);
        browser.executeScript("localStorage.clear(); sessionStorage.clear()");
        answerAllQuestions();
        if (isKeptOnDevice) {
            click("#keep-draft");
        }
        assertThat(browser.executeScript(countDraftsScript)).isEqualTo(1L);

        click("#send");

        waitForText("Thank you");
        assertThat(browser.executeScript(countDraftsScript)).isEqualTo(0L);
    }

    @Test
    void clearedChoicesAreConfirmedAndNotStored() {
        browser.get(link);
        answerAllQuestions();
        click(".one [value='']");
        click(".scale [value='']");

        // The dialog focuses Cancel, so a second Enter sends nothing.
        new Keyboard(browser)
                .tabTo("#send")
                .type(Keys.ENTER)
                .awaitText("Still unanswered: no. 1, 3.")
                .type(Keys.ENTER);
        findElement("textarea").sendKeys("!");
        List<String> displayed = getDisplayedAnswers();
        click("#send");
        click("#confirmation [value=confirm]");

        waitForText("Thank you");
        assertThat(getStoredAnswers()).isEqualTo(displayed).containsExactly("two", "five", "A & b!");
    }

    @Test
    void overlongAnswerIsReportedAndNotTruncated() {
        browser.get(link);

        pasteText("textarea", "x".repeat(5001));

        assertThat(getValue("textarea")).hasSize(5001);
        assertThat(findElement("fieldset .error").getText()).isEqualTo("This has 5001 characters. Shorten it to 5000.");
    }

    /** Leaves 150 unused links, which is more than one page of the list, and one used link. */
    private void openLongList() {
        teacher.inviteRespondents(
                resultsPath,
                IntStream.range(0, 150).mapToObj(i -> "Zoé; no. " + i).collect(joining("\\n")));
        new SurveyUser(platen)
                .post(link.substring(link.indexOf("/answer/")), "{}")
                .assertOk();
        browser.get(platen.getUrl(resultsPath + "/respondents"));
    }

    @Test
    void copiesOpenLinksOfAllPages() {
        openLongList();

        click("#copy-links");

        waitForText("Links copied: 150");
        findElement("textarea").sendKeys(Keys.chord(Keys.CONTROL, "v"));
        assertThat(getValue("textarea").lines().toList()).hasSize(150).isEqualTo(getStoredLinks("%s\t%s"));
    }

    @Test
    void downloadsOpenLinksOfAllPages() {
        openLongList();
        String expectedCsv = getStoredLinks("\"%s\",\"%s\"\r\n").stream()
                .collect(joining("", "\uFEFF\"Respondent\",\"Link\"\r\n", ""));

        click("#download-links");

        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(downloadDirectory.resolve("links-" + getAssessmentId() + ".csv"))
                        .content(UTF_8)
                        .isEqualTo(expectedCsv));
    }

    @Test
    void withdrawsOnlyConfirmedLink() {
        teacher.inviteRespondents(resultsPath, "Bo");
        browser.get(platen.getUrl(resultsPath + "/respondents"));

        new Keyboard(browser)
                .tabTo("[name=respondent]")
                .type(Keys.ENTER)
                .awaitText("Withdraw the link of Ann?")
                .type(Keys.ESCAPE, Keys.TAB, Keys.TAB, Keys.ENTER)
                .awaitText("Withdraw the link of Bo?")
                .tabTo("[value=confirm]")
                .type(Keys.ENTER)
                .awaitText("0 of 1 answered");

        assertThat(getStoredLinks("%s %s"))
                .containsExactly("Ann " + findElement("a.link").getText());
    }

    @Test
    void longTextFitsPhoneScreen() {
        String word = "w".repeat(150);
        resultsPath = teacher.createAssessment(TEST_JSON.replaceAll("Optional|Peru|Lima|Why", word));
        List<String> links = teacher.inviteRespondents(resultsPath, word + "1\\n" + word + "2");
        browser.get(platen.getUrl(links.get(0)));
        answerAllQuestions();
        pasteText("textarea", word);
        click("#send");
        waitForText("Thank you");
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", 740, "deviceScaleFactor", 1, "mobile", true));
        try {
            for (String path : List.of(
                    links.get(1),
                    resultsPath,
                    resultsPath + "/respondents",
                    "/surveys",
                    "/surveys/log",
                    "/surveys/new?id=" + getAssessmentId() + "#review")) {
                browser.get(platen.getUrl(path));

                assertThat(findElement("main").getText()).as(path).contains(word);
                assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
                        .as(path)
                        .isEqualTo(360L);
            }
        } finally {
            browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }
}
