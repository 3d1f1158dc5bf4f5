package dev.platen.surveys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.interactions.Actions;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Compares what Chromium shows in the wizard and on Settings with what the database stores. */
@Tag("slow")
class WizardTest extends BrowserTestBase {

    @AutoClose
    private static final TestSite site = TestSite.createSample();

    @AutoClose
    private static final RunningPlaten platen = RunningPlaten.start(site, "platen.renderers.wait=60s");

    private static SurveyUser author;

    private String title;

    @BeforeAll
    static void signInAuthor() {
        author = SurveyUser.signUp(platen, "author");
        SurveyUser.signUp(platen, "successor");
        signIn(platen, "author");
    }

    /** In a new tab, which has its own history and sessionStorage. */
    @BeforeEach
    void buildDraft() {
        title = UUID.randomUUID().toString();
        browser.switchTo().newWindow(WindowType.TAB).get(platen.getUrl("/surveys/new"));
        findElement("#title").sendKeys(title);
        click("[name=kind][value=test]");
        click("#next");
        addQuestion("Peru?", "Lima", "Quito", 1);
        addQuestion("France?", "Lyon", "Paris", 2);
    }

    private static void signInFromAnotherTab(String name) {
        String wizardTab = browser.getWindowHandle();
        browser.switchTo().newWindow(WindowType.TAB);
        signIn(platen, name);
        browser.close();
        browser.switchTo().window(wizardTab);
    }

    private static void addQuestion(String prompt, String firstLabel, String secondLabel, int correctPosition) {
        click("[data-add=one]");
        String question = "#elements > li:last-child ";
        findElement(question + "textarea").sendKeys(prompt, Keys.TAB, firstLabel);
        findElement(question + ".choices li:last-child [data-key=label]").sendKeys(secondLabel);
        click(question + ".choices li:nth-child(" + correctPosition + ") [data-key=correct]");
    }

    /** Continues from the Questions step. */
    private static void saveDraft() {
        click("#next");
        click("#next");
    }

    /** The next request reaches the server, but the page sees a network error. */
    private static void dropNextResponse() {
        browser.executeScript("""
                const original = fetch;
                window.fetch = async (...args) => {
                  window.fetch = original;
                  await original(...args);
                  throw new TypeError("Failed to fetch");
                };""");
    }

    private static List<String> getDisplayedChoices() {
        List<?> choices = (List<?>) browser.executeScript("""
                return [...document.querySelectorAll("#elements .choices li:not(.removed)")].map((choice) => [
                  choice.closest("#elements > li").querySelector("textarea").value,
                  choice.querySelector("[data-key=label]").value,
                  choice.querySelector("[data-key=correct]").checked].join(" "));""");
        return choices.stream().map(String::valueOf).toList();
    }

    private List<String> getStoredChoices(String owner) {
        return platen.getBean(JdbcClient.class)
                .sql("""
                        SELECT e.prompt, c.label, c.correct FROM platen_accounts o JOIN assessment a ON a.owner = o.id
                        JOIN element e ON e.assessment_id = a.id JOIN choice c ON c.element_id = e.id
                        WHERE o.name = ? AND a.title = ? ORDER BY a.id, e.position, c.position""")
                .params(owner, title)
                .query((row, index) -> row.getString(1) + " " + row.getString(2) + " " + row.getBoolean(3))
                .list();
    }

    @Test
    void reorderedQuestionsAreStoredAsDisplayedAfterBack() {
        browser.get(platen.getUrl("/surveys"));
        browser.get(platen.getUrl("/surveys/new"));
        click("#next");
        click("#elements > li:last-child [data-move='-1']");
        for (int i = 0; i < 3; i++) {
            browser.navigate().back();
        }
        waitForText("Must be answered");
        findElement("#elements textarea").sendKeys("!");
        List<String> displayed = getDisplayedChoices();

        saveDraft();
        waitForText("0 of 0 answered");

        assertThat(getStoredChoices("author"))
                .isEqualTo(displayed)
                .containsExactly("France?! Lyon false", "France?! Paris true", "Peru? Lima true", "Peru? Quito false");
    }

    @Test
    void anEditAfterALostResponseReplacesTheSavedAssessment() {
        dropNextResponse();
        saveDraft();
        await().atMost(TIMEOUT).until(() -> !findElement("#problem").getText().isEmpty());
        assertThat(getStoredChoices("author")).hasSize(4);
        browser.navigate().refresh();
        click("#back");
        findElement("#elements textarea").sendKeys("!");
        List<String> displayed = getDisplayedChoices();

        saveDraft();
        waitForText("0 of 0 answered");

        assertThat(getStoredChoices("author")).isEqualTo(displayed).startsWith("Peru?! Lima true");
    }

    @Test
    void aTabLeftOpenSavesOnlyIntoTheAccountThatOpenedIt() {
        List<String> displayed = getDisplayedChoices();
        signInFromAnotherTab("successor");
        try {
            saveDraft();
            waitForText("Sign in as author");
            assertThat(getStoredChoices("successor")).isEmpty();
        } finally {
            signInFromAnotherTab("author");
        }

        browser.navigate().refresh();
        click("#next");
        waitForText("0 of 0 answered");

        assertThat(getStoredChoices("author")).hasSize(4).isEqualTo(displayed);
    }

    @Test
    void doubleClickOnRemoveRemovesOneQuestion() {
        new Actions(browser).doubleClick(findElement("#elements [data-remove]")).perform();
        List<String> displayed = getDisplayedChoices();

        saveDraft();
        waitForText("0 of 0 answered");

        assertThat(getStoredChoices("author"))
                .isEqualTo(displayed)
                .containsExactly("France? Lyon false", "France? Paris true");
    }

    @Test
    void undoRestoresRemovedQuestionAndChoiceAfterReload() {
        click("#elements [data-add-choice]");
        click("#elements .choices [data-remove]");
        click("#elements > li:last-child [data-remove]");
        browser.navigate().refresh();
        click("#elements > li:last-child [data-undo]");
        click("#elements .choices [data-undo]");
        click("#elements .choices li:last-child [data-remove]");

        saveDraft();
        waitForText("0 of 0 answered");

        assertThat(getStoredChoices("author"))
                .containsExactly("Peru? Lima true", "Peru? Quito false", "France? Lyon false", "France? Paris true");
    }

    @Test
    void languageSwitchPreservesDraftAndStep() {
        List<String> displayed = getDisplayedChoices();

        click(".languages [lang=fr]");

        waitForText("Réponse obligatoire");
        assertThat(getDisplayedChoices()).isEqualTo(displayed);
    }

    @Test
    void discardedDraftDoesNotReturn() {
        click("#discard");
        click("#confirmation [value=confirm]");
        waitForText("no right answers");

        browser.navigate().refresh();

        assertThat(getValue("#title")).isEmpty();
        assertThat(getDisplayedChoices()).isEmpty();
    }

    @Test
    void copyStartsFromOriginalAndOffersAbandonedDraft() {
        String settingsUrl = platen.getUrl(author.createTest(title) + "/settings");
        browser.get(settingsUrl);
        click("main a[href*='new?id=']");
        waitForText("no right answers");
        findElement("#title").sendKeys(" abandoned");
        browser.get(settingsUrl);

        click("main a[href*='new?id=']");

        waitForText("earlier copy");
        assertThat(getValue("#title")).isEqualTo(title);
        click("#restore-earlier");
        assertThat(getValue("#title")).isEqualTo(title + " abandoned");
    }

    @Test
    void surveyCopiedIntoTestStoresReviewedPoints() {
        String survey = author.createAssessment("""
                {"title": "%s", "kind": "survey", "elements": [
                  {"type": "one", "prompt": "Tea?", "choices": [{"label": "yes"}, {"label": "no"}]}]}""".formatted(title));
        browser.get(platen.getUrl(survey.replace("/surveys/", "/surveys/new?id=")));
        click("[name=kind][value=test]");
        click("#next");
        click("[data-key=correct]");
        click("#next");
        assertThat(findElement("section[data-step=review]").getText()).contains("Total points: 1", "Points: 1");

        click("#next");
        waitForText("0 of 0 answered");

        assertThat(platen.getBean(JdbcClient.class)
                        .sql("SELECT e.points FROM element e JOIN assessment a ON a.id = e.assessment_id"
                                + " WHERE a.title = ? AND a.kind = 'test'")
                        .param(title)
                        .query(Integer.class)
                        .list())
                .containsExactly(1);
    }

    @Test
    void serverErrorIsVisibleAtItsQuestion() {
        for (int i = 0; i < 4; i++) {
            click("[data-add=free]");
            findElement("#elements > li:last-child textarea").sendKeys("Why?");
        }
        findElement("#elements textarea").sendKeys(Keys.chord(Keys.CONTROL, "a"), " ");

        saveDraft();

        waitForText("This is required.");
        assertThat(isInViewport("#elements > li:first-child .error")).isTrue();
        assertThat(browser.switchTo().activeElement()).isEqualTo(findElement("#elements textarea"));
    }

    @Test
    void overlongPasteIsReportedAndNotTruncated() {
        pasteText("#elements textarea", "x".repeat(4000));

        click("#next");

        assertThat(getValue("#elements textarea")).hasSize(4005);
        assertThat(findElement("#elements .error").getText())
                .isEqualTo("This has 4005 characters. Shorten it to 4000.");
        assertThat(browser.getCurrentUrl()).endsWith("#questions");
    }

    private void renameAssessment() {
        title = UUID.randomUUID().toString();
        findElement("[name=title]").sendKeys(Keys.chord(Keys.CONTROL, "a"), title, Keys.ENTER);
        waitForText(title);
    }

    @Test
    void backToSettingsDoesNotUndoARename() {
        saveDraft();
        waitForText("0 of 0 answered");
        String settingsUrl = browser.getCurrentUrl().replace("/respondents", "/settings");
        browser.get(settingsUrl);
        renameAssessment();
        browser.get(settingsUrl);
        renameAssessment();
        for (int i = 0; i < 3; i++) {
            browser.navigate().back();
        }
        waitForText("Open for answers");
        assertThat(getValue("[name=title]")).isEqualTo(title);

        click("[name=accepting]");
        findElement("[name=title]").sendKeys(Keys.ENTER);
        waitForText("· closed");

        assertThat(getStoredChoices("author")).hasSize(4);
    }
}
