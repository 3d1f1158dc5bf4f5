package dev.platen.surveys;

import dev.platen.testing.CookieJar;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.TestResponse;
import java.util.List;
import java.util.regex.Pattern;

/** An HTTP client of the sample's survey application, which stores cookies. */
final class SurveyUser {

    /** A test worth three points, with each kind of element. */
    static final String TEST_JSON_FORMAT = """
            {"title": "%s", "kind": "test", "elements": [
              {"type": "text", "prompt": "Read this first."},
              {"type": "one", "prompt": "Two and two?", "mandatory": true, "points": 1,
               "choices": [{"label": "three", "correct": %s}, {"label": "four", "correct": %s}]},
              {"type": "several", "prompt": "Primes?", "points": 2,
               "choices": [{"label": "two", "correct": true}, {"label": "five", "correct": true}, {"label": "six"}]},
              {"type": "scale", "prompt": "How hard?", "steps": 5},
              {"type": "free", "prompt": "Anything else?"}]}""";

    private final PlatenClient platen;
    private final CookieJar cookies = new CookieJar();

    SurveyUser(PlatenClient platen) {
        this.platen = platen;
    }

    static SurveyUser signUp(PlatenClient platen, String name) {
        SurveyUser user = new SurveyUser(platen);
        user.post(
                        "/account/sign-up",
                        "{\"display_name\": \"A teacher\", \"name\": \"%s\", \"password\": \"long enough\"}"
                                .formatted(name))
                .assertOk();
        return user;
    }

    TestResponse get(String path) {
        return send("GET", path, null);
    }

    TestResponse post(String path, String json) {
        return send("POST", path, json);
    }

    /** Posts with one more header, as a page's script does. */
    TestResponse postWithHeader(String path, String json, String header, String value) {
        return cookies.send("POST", platen.getUrl(path), json, "Content-Type", "application/json", header, value);
    }

    /** Creates a test and returns the path of its results page. */
    String createTest(String title) {
        return createAssessment(TEST_JSON_FORMAT.formatted(title, false, true));
    }

    String createAssessment(String json) {
        return post("/surveys/new", json).assertOk().getHeader("Location").replace("/respondents", "");
    }

    /** Invites {@code names} and returns the unused links. */
    List<String> inviteRespondents(String assessment, String names) {
        post(assessment + "/respondents", "{\"_form\": \"invite\", \"name\": \"" + names + "\"}")
                .assertOk();
        return findAll(get(assessment + "/respondents").assertOk().getText(), "href=\"(/answer/\\w+)\"");
    }

    /** Posts the Settings form of an assessment that has {@code version}. */
    void changeSettings(String assessment, String title, boolean accepting, int version) {
        post(
                        assessment + "/settings",
                        "{\"_form\": \"change\", \"title\": \"%s\", \"accepting\": %b, \"version\": %d}"
                                .formatted(title, accepting, version))
                .assertOk();
    }

    static List<String> findAll(String page, String regex) {
        return Pattern.compile(regex)
                .matcher(page)
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }

    private TestResponse send(String method, String path, String body) {
        return cookies.send(method, platen.getUrl(path), body, "Content-Type", "application/json");
    }
}
