package dev.platen.forms;

import static dev.platen.forms.FormClient.getResult;
import static dev.platen.forms.FormClient.select;
import static dev.platen.forms.FormSite.postJson;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.platen.testing.PlatenClient;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contract on H2, and the database-independent behavior. */
class FormsOnH2Test extends FormsContract {

    @Override
    TestDatabase getVendor() {
        return TestDatabase.H2;
    }

    @Test
    void neverCachesPageWithForm() {
        TestResponse first = platen.get("/notes");
        TestResponse second = platen.get("/notes");

        assertThat(second.getHeader("Cache-Control")).isEqualTo("private, no-store");
        assertThat(second.getHeader("X-Frame-Options")).isEqualTo("SAMEORIGIN");
        assertThat(select(second, "//input[@name != '_form']/@value"))
                .hasSize(2)
                .doesNotContainAnyElementsOf(select(first, "//input/@value"));
    }

    @Test
    void rejectsPostWithoutClientsCsrfToken() {
        FormClient.LoadedForm otherForm = createClient().open("/notes");
        FormClient client = createClient();
        client.get("/notes").assertOk();

        assertThat(new FormClient.LoadedForm(client, "/notes", otherForm.hidden())
                        .send("title", "forged")
                        .getStatus())
                .isEqualTo(403);
        assertThat(new FormClient.LoadedForm(client, "/notes", "")
                        .send("title", "forged")
                        .getStatus())
                .isEqualTo(403);
        assertThat(queryColumn("SELECT id FROM note WHERE title = 'forged'")).isEmpty();
    }

    @Test
    void rejectsTokenIssuedBeforeSignIn() {
        signUpClient("planter");
        FormClient browser = createClient();
        FormClient.LoadedForm note = browser.open("/notes");
        FormClient.LoadedForm signIn = browser.open("/account", "in");
        getRedirectKey(browser.open("/account", "up").send("name", "victim", "password", PASSWORD, "again", PASSWORD));

        assertThat(note.send("title", "planted").getStatus()).isEqualTo(403);
        assertThat(signIn.send("name", "planter", "password", PASSWORD).getStatus())
                .isEqualTo(403);
        assertThat(browser.open("/notes").send("title", "planted").getStatus()).isEqualTo(303);
    }

    @Test
    void recognizesDuplicateThatCarriesNewSessionCookie() {
        for (String name : List.of("up", "in", "logged")) {
            FormClient browser = createClient();
            FormClient.LoadedForm form = browser.open("/account", name);
            String[] input = {"name", "slow", "password", PASSWORD, "again", PASSWORD, "title", "slow " + name};

            assertThat(List.of(form.send(input).getStatus(), form.send(input).getStatus()))
                    .as(name)
                    .containsOnly(303);
            assertThat(select(browser.get("/"), "//user/@name")).containsExactly("slow");
        }
    }

    @Test
    void scopesNonRandomIdempotencyKeyToBrowser() {
        String body = "{\"title\": \"Same\", \"stages\": [{\"text\": \"a\"}]}";
        Supplier<String> oneBrowser = () -> {
            String cookie = platen.get("/recipes").getHeader("Set-Cookie").split(";", 2)[0];
            String key = getRedirectKey(postJson(platen, "/recipes", body, "Idempotency-Key", "1", "Cookie", cookie));
            assertThat(getRedirectKey(postJson(platen, "/recipes", body, "Idempotency-Key", "1", "Cookie", cookie)))
                    .isEqualTo(key);
            return key;
        };

        TestResponse unknown = postJson(platen, "/recipes", body, "Idempotency-Key", "1");

        assertThat(List.of(oneBrowser.get(), oneBrowser.get()))
                .containsExactlyInAnyOrderElementsOf(queryColumn("SELECT id FROM recipe WHERE title = 'Same'"));
        assertThat(unknown.getStatus()).isEqualTo(400);
        assertThat(unknown.getJson().get("detail").asString()).contains("random UUID");
    }

    @Test
    void postInAnotherEncodingThanUtf8IsRejected() {
        FormClient.LoadedForm form = createClient().open("/notes");

        TestResponse response =
                new FormClient.LoadedForm(form.browser(), form.action(), form.hidden() + "&title=caf%E9").send();

        assertThat(response.getStatus()).isEqualTo(400);
        assertThat(queryColumn("SELECT id FROM note WHERE title LIKE 'caf_'")).isEmpty();
    }

    @Test
    void ignoresMalformedReturnPath() {
        signUpClient("strayed");

        TestResponse response = postJson(
                platen,
                "/account?return=%FF",
                "{\"_form\": \"in\", \"name\": \"strayed\", \"password\": \"" + PASSWORD + "\"}");

        assertThat(response.assertOk().getHeader("Location")).isEqualTo("/");
    }

    @Test
    void returnsLocationToJsonClient() {
        String body = "{\"title\": \"json\", \"price\": 1.25e2, \"due\": null}";
        String key = UUID.randomUUID().toString();
        TestResponse accepted = postJson(platen, "/de/notes", body, "Idempotency-Key", key);
        TestResponse again = postJson(platen, "/de/notes", body, "Idempotency-Key", key);

        assertThat(accepted.getJson().get("location").asString()).isEqualTo(again.getHeader("Location"));
        assertThat(queryColumn("SELECT price FROM note WHERE id = ?", getRedirectKey(accepted)))
                .containsExactly("125.00");
    }

    @Test
    void returnsProblemDetailsToJsonClient() {
        TestResponse rejected = postJson(platen, "/fr/notes", "{}");

        assertThat(rejected.getHeader("Content-Type")).isEqualTo("application/problem+json");
        assertThat(rejected.getJson().get("errors"))
                .hasToString(
                        "[{\"field\":\"title\",\"key\":\"form.required\",\"message\":\"Ce champ est obligatoire.\"}]");
        assertThat(postJson(platen, "/notes", "{\"title\": ").getStatus()).isEqualTo(400);
        assertThat(postJson(platen, "/account", "{}").getJson().get("detail").asString())
                .startsWith("_form must name");
    }

    @Test
    void rejectsRequestsOverSizeLimits() throws IOException {
        String items =
                IntStream.range(0, 5001).mapToObj(i -> "{\"text\": \"a\"}").collect(joining(","));

        assertThat(PlatenClient.sendRaw(
                        platen.getPort(),
                        "POST /notes",
                        "Host: localhost",
                        "Content-Type: application/json",
                        "Expect: 100-continue",
                        "Content-Length: 900000000"))
                .contains("HTTP/1.1 413");
        assertThat(postJson(platen, "/notes", "{\"a\": [" + "1,".repeat(10_000) + "1]}")
                        .getText())
                .contains("413", "10000 values");
        assertThat(postJson(platen, "/recipes", "{\"stages\": [" + items + "]}").getText())
                .contains("413", "5000 items");
        assertThat(postJson(platen, "/notes", "{\"a\": " + "[".repeat(400)).getStatus())
                .isEqualTo(413);
    }

    @Test
    void rejectsValuesOverFieldLimits() {
        assertThat(getResult(createClient().open("/notes").send("title", "nul\0", "body", "b".repeat(10_001))))
                .matches("422 \\[title: This held characters.*, body: Enter at most 10,000 characters.]");
        assertThat(postJson(platen, "/recipes", """
                        {"title": "a", "stages": [{"text": "a",
                          "ingredients": [{"name": "a"}, {"name": "b"}, {"name": "c"}, {"name": "d"}]}]}""").getText()).contains("stages[0].ingredients", "Fill in at most 3.");
    }

    @Test
    void rejectsUnsupportedMediaType() {
        assertThat(PlatenClient.send(
                                "POST", platen.getUrl("/notes"), "", "Content-Type", "multipart/form-data; boundary=a")
                        .getStatus())
                .isEqualTo(415);
    }

    @Test
    void siteDefinitionsValidateAgainstSchemas() throws Exception {
        for (String kind : List.of("page", "record")) {
            Schema schema =
                    SchemaFactory.newDefaultInstance().newSchema(getClass().getResource("/schema/" + kind + ".xsd"));
            assertThat(site.resolvePath(kind + "s").toFile().listFiles())
                    .isNotEmpty()
                    .allSatisfy(file -> assertThatNoException()
                            .isThrownBy(() -> schema.newValidator().validate(new StreamSource(file))));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            <insert record="recipi"/>                                           | did you mean "recipe"?
            <insert record="recipe"/>                                           | "title" is required by records/recipe.xml
            <field name="title"/><field name="bdy"/><insert record="note"/>     | would be lost; did you mean "body"?
            <field name="user"/>                                                | "user" is taken by Platen
            <field name="id"/>                                                  | "id" is taken by Platen, a <param>
            <field name="title"/><field name="note_id"/><insert record="note"/> | a user could set it
            <field name="title"/><insert record="note"><set name="owner" from="usr"/></insert> | did you mean "user"?
            <field name="title"/><field name="due" type="integer"/><insert record="note"/> | is of type integer
            <field name="title" multiple="true"/><insert record="note"/>        | add each="title"
            <field name="title"/><update record="note"><where name="id" from="id"/></update> | set overwrite="true"
            <field name="version"/><delete record="note"><where name="id" from="id"/></delete><delete record="stage"><where name="id" from="id"/></delete> | on several records
            <delete record="note"/>                                             | needs a <where>
            <repeat name="lines"/><refuse each="line"/>                         | did you mean "lines"?
            <repeat name="r"><field name="a"/></repeat><refuse if="a"/>         | it is inside a repeat
            <refuse if="id == 1"/>                                              | must be a name
            <refuse message="link.use"/>                                        | did you mean "link.used"?
            <refuse unles="id"/>                                                | did you mean "unless"?
            <execute><sql>DROP TABLE note</sql></execute>                       | must be an INSERT
            <check><sql vendor="mysql">SELECT 1</sql></check>                   | needs an <sql> that runs on h2
            <check><sql>SELECT :idd</sql></check>                               | did you mean "id"?
            <field name="name"/><field name="password"/><check><sql>SELECT :password</sql></check><sign-in/> | only an account step
            <field name="name"/><sign-in/>                                      | needs <field name="password"/>
            <remember name="colour" value="red"/>                               | did you mean "color"?
            """)
    void reportsInvalidFormWithLocationAndCause(String children, String cause) {
        site.write("pages/bad.xml", "<page><param name='id'/>\n<form>" + children + "</form></page>");
        try {
            assertThat(platen.getRefreshErrors())
                    .anySatisfy(diagnostic -> assertThat(diagnostic)
                            .startsWith("pages/bad.xml:2: ")
                            .contains(cause));
        } finally {
            site.delete("pages/bad.xml");
        }
    }
}
