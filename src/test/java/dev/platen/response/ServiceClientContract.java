package dev.platen.response;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.accounts.credentials.BearerTokenService;
import dev.platen.digest.Digests;
import dev.platen.testing.CommandResult;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The features for API clients that depend on the database vendor: bearer tokens and {@code IN} lists. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ServiceClientContract {

    private TestSite site;
    private TempDatabase database;
    private RunningPlaten platen;
    private BearerTokenService tokens;
    private String commandToken;

    abstract TestDatabase getVendor();

    @BeforeAll
    void startServer() {
        database = getVendor().create();
        site = TestSite.createMinimal()
                .write("site.xml", """
                        <site stylesheet="xsl/site.xsl">
                          <accounts/>
                          <source name="included"><sql>SELECT id FROM item WHERE :tag IS NULL OR tag IN ( :tag ) ORDER BY id</sql></source>
                          <source name="excluded"><sql>SELECT id FROM item WHERE id NOT IN (:id) AND id > :min ORDER BY id</sql></source>
                          <source name="equal"><sql>SELECT id FROM item WHERE id = :id</sql></source>
                        </site>""")
                .write("migrations/V1__create_item.sql", """
                        CREATE TABLE item (id INT PRIMARY KEY, tag VARCHAR(20), selected INT);
                        INSERT INTO item (id, tag) VALUES (1, 'a'), (2, 'b'), (3, 'c''?');""")
                .addPage(
                        "included",
                        "<param name='tag' multiple='true'/><data source='included'/>",
                        createPrintingStylesheet("included", "$included//id"))
                .addPage(
                        "excluded",
                        "<param name='id' type='integer' multiple='true'/><param name='min' type='integer' value='0'/><data source='excluded'/>",
                        createPrintingStylesheet("excluded", "$excluded//id"))
                .write("xsl/user.xsl", createPrintingStylesheet("user", "$user/user/@name"))
                .write("pages/private.xml", "<page roles='api' stylesheet='xsl/user.xsl'/>")
                .write("pages/update.xml", """
                        <page><param name="id" type="integer" multiple="true"/><form>
                          <check rows="one"><sql>SELECT 1 FROM item WHERE id IN (:id) AND tag = 'b'</sql></check>
                          <execute><sql>UPDATE item SET selected = 1 WHERE id IN (:id)</sql></execute>
                        </form></page>""")
                .write("pages/who.xml", "<page stylesheet='xsl/user.xsl'/>")
                .write("pages/post.xml", "<page roles='api'><form><refuse status='409'/></form></page>");
        commandToken = runAccountCommand("billing", "--token", "--role=api")
                .getStdout()
                .strip();
        platen = RunningPlaten.start(site, database.getSettings());
        tokens = platen.getBean(BearerTokenService.class);
    }

    @AfterAll
    void stopServer() throws IOException {
        if (platen != null) {
            platen.close();
            site.close();
        }
    }

    private CommandResult runAccountCommand(String... arguments) {
        return CommandResult.runPlaten(Stream.of(
                                Stream.of("account", site.getRoot().toString()),
                                Stream.of(arguments),
                                Stream.of(database.getSettings()).map(setting -> "--" + setting))
                        .flatMap(Function.identity())
                        .toArray())
                .assertSuccess();
    }

    private TestResponse getWithToken(String path, String token) {
        return platen.get(path, "Authorization", "Bearer " + token);
    }

    @Test
    void tokenAuthorizesPageWithRoles() {
        TestResponse response = getWithToken("/private", commandToken).assertOk();
        assertThat(response.getText()).isEqualTo("billing");
        assertThat(response.getHeader("Set-Cookie")).isEmpty();
    }

    @Test
    void neverCachesPageOfTokenUser() {
        assertThat(getWithToken("/who", commandToken).getHeader("Cache-Control"))
                .isEqualTo("private, no-store");
        assertThat(platen.getPage("/who")).isEmpty();
        assertThat(getWithToken("/who", commandToken).getText()).isEqualTo("billing");
    }

    @Test
    void tokenWithoutRoleIsForbidden() {
        assertThat(getWithToken(
                                "/private",
                                tokens.issueToken("guest", List.of()).secret())
                        .getStatus())
                .isEqualTo(403);
    }

    @Test
    void storesOnlyHashOfToken() {
        assertThat(platen.getBean(JdbcClient.class)
                        .sql("SELECT token_hash FROM platen_tokens")
                        .query(String.class)
                        .list())
                .contains(Digests.computeSha256Hex(commandToken.getBytes(UTF_8)));
    }

    @Test
    void revokesOneTokenById() {
        BearerTokenService.IssuedToken revoked = tokens.issueToken("rotating", List.of("api"));
        String retained = tokens.issueToken("rotating", List.of()).secret();
        getWithToken("/private", revoked.secret()).assertOk();

        tokens.revokeTokens("rotating", revoked.id());

        TestResponse rejection = getWithToken("/private", revoked.secret());
        assertThat(rejection.getStatus()).isEqualTo(401);
        assertThat(rejection.getHeader("WWW-Authenticate")).contains("invalid_token");
        getWithToken("/private", retained).assertOk();
    }

    @Test
    void revokesAllTokensOfOneAccount() {
        String revoked = tokens.issueToken("retired", List.of("api")).secret();
        assertThat(tokens.revokeTokens("retired", null)).isEqualTo(1);
        assertThat(getWithToken("/who", revoked).getStatus()).isEqualTo(401);
        getWithToken("/private", commandToken).assertOk();
    }

    @Test
    void ignoresTokenOfAnotherIssuer() {
        assertThat(getWithToken("/", "eyJhbGciOi").assertOk().getText()).isEqualTo("home");
    }

    @Test
    void tokenReplacesCsrfToken() {
        assertThat(PlatenClient.send(
                                "POST",
                                platen.getUrl("/post"),
                                "",
                                "Authorization",
                                "Bearer " + commandToken,
                                "Content-Type",
                                "application/x-www-form-urlencoded")
                        .getStatus())
                .isEqualTo(409);
    }

    @ParameterizedTest
    @CsvSource({
        "/included, 1 2 3",
        "/included?tag=b, 2",
        "/included?tag=a&tag=c%27%3F, 1 3",
        "/excluded, 1 2 3",
        "/excluded?id=1&id=3, 2"
    })
    void expandsRepeatedParameterToInList(String path, String expected) {
        assertThat(platen.getPage(path)).isEqualTo(expected);
    }

    @Test
    void expandsRepeatedParameterInFormSteps() {
        TestResponse response =
                PlatenClient.send("POST", platen.getUrl("/update?id=2&id=3"), "{}", "Content-Type", "application/json");

        assertThat(response.getHeader("Location")).isEqualTo("/update?id=2&id=3");
        assertThat(platen.getBean(JdbcClient.class)
                        .sql("SELECT id FROM item WHERE selected = 1 ORDER BY id")
                        .query(Integer.class)
                        .list())
                .containsExactly(2, 3);
    }

    @Test
    void rejectsRepeatedParameterOutsideInList() {
        site.write("pages/invalid.xml", "<page><param name='id' multiple='true'/><data source='equal'/></page>");
        assertThat(platen.getRefreshErrors())
                .singleElement()
                .asString()
                .contains("the source \"equal\" needs one value");
    }
}
