package dev.platen.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.site.files.LiveContentFiles;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.routing.RouteTarget;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.server.ResponseStatusException;

/**
 * Passes seeded random paths directly to the router and the file system, so that Tomcat's validation cannot mask a bug.
 */
class AnyPathTest {

    private static final int PATH_COUNT = 4_000;
    private static final String PUBLIC_TEXT = "public content";

    private static final List<String> NAMES = splitTokens("""
            a.txt docs index.html doc.xml doc.html .well-known fr en old moved rest item .. .. . .env .git config
            application.yml data public site.xml secret.txt outside.txt leak.txt leaks hidden.txt up example.org""");

    private static final List<String> NOISE = splitTokens("""
            / // \\ % %2 %zz %00 %0d%0a %09 %2f %2F%2F %5c %25 %252e %252f %c0%ae %ff %ef%bf%be %e2%80%ae %20 %3f %23
            ; ;a=b ? # : @ * {x} $1 ~ C: http: é 🖨 \0 \t \r \205""");

    private static List<String> splitTokens(String text) {
        return List.of(text.split("[ \n]"));
    }

    /** Only the public files contain {@link #PUBLIC_TEXT}. */
    private static TestSite createSite() {
        return TestSite.createMinimal()
                .write("site.xml", """
                        <site stylesheet="xsl/site.xsl" languages="en fr">
                          <route path="/item/{id}" page="pages/item.xml"/>
                          <redirect path="/old/{id}" to="/{id}"/>
                          <redirect path="/moved/{*rest}" to="/docs/{rest}"/>
                          <redirect path="/rest/{*rest}" to="/{rest}"/>
                        </site>""")
                .write("pages/item.xml", "<page><param name='id'/></page>")
                .write("public/a.txt", PUBLIC_TEXT)
                .write("public/fr/a.txt", PUBLIC_TEXT)
                .write("public/docs/index.html", PUBLIC_TEXT)
                .write("public/example.org/index.html", PUBLIC_TEXT)
                .write("public/.well-known/a.txt", PUBLIC_TEXT)
                .write("public/doc.xml", TestSite.createStyledDocument("doc.xsl", "<doc>" + PUBLIC_TEXT + "</doc>"))
                .write("public/doc.xsl", TestSite.createPrintingStylesheet("", "."))
                .write("public/.env", "secret")
                .write("public/.git/config", "secret")
                .write("public/.well-known/.env", "secret")
                .write("public/application.yml", "secret")
                .write("data/secret.txt", "secret")
                .write("data/index.html", "secret")
                .write("../outside.txt", "secret")
                .link("public/leak.txt", "../../outside.txt")
                .link("public/leaks", "../data")
                .link("public/up", "..")
                .link("public/hidden.txt", ".env");
    }

    @ParameterizedTest(name = "static directory: {0}")
    @ValueSource(booleans = {false, true})
    void randomPathResolvesSafelyOrIsRejectedWith400(boolean staticDirectory) throws IOException {
        try (TestSite site = createSite();
                RunningPlaten platen =
                        RunningPlaten.start(staticDirectory ? site.resolvePath("public") : site.getRoot(), null)) {
            Generation generation = platen.getBean(ArmedGenerationHolder.class).getGeneration();
            LiveContentFiles content = platen.getBean(LiveContentFiles.class);
            Random random = new Random(7);
            Map<String, Integer> outcomes = new TreeMap<>();
            for (int i = 0; i < PATH_COUNT; i++) {
                String path = generatePath(random);
                try {
                    outcomes.merge(routePath(path, generation, content), 1, Integer::sum);
                    if (content.pollVersion("public/" + path) != null) {
                        assertPublic("public/" + path, content);
                    }
                } catch (AssertionError | RuntimeException e) {
                    throw new AssertionError("For the path " + path, e);
                }
            }
            assertThat(outcomes)
                    .as("the paths reach every outcome")
                    .containsOnlyKeys("NotFound", "Redirect", "Rejected", "ToFile", "ToPage")
                    .allSatisfy((outcome, count) -> assertThat(count).isGreaterThan(5));
        }
    }

    private static String routePath(String path, Generation generation, LiveContentFiles content) throws IOException {
        LocalizedPath localizedPath;
        RouteTarget target;
        try {
            localizedPath = generation.parsePath("", path, null);
            target = generation.router().findTarget(localizedPath);
        } catch (ResponseStatusException rejection) {
            assertThat(rejection.getStatusCode().value()).isEqualTo(400);
            return "Rejected";
        }
        assertSameOrigin(localizedPath.createLink(localizedPath.path()));
        if (target instanceof RouteTarget.Redirect redirect) {
            assertSameOrigin(redirect.location());
            assertThat(redirect.location()).as("a header's value").matches("[!-~]+");
        } else if (target instanceof RouteTarget.ToFile file) {
            assertPublic(file.path(), content);
        } else if (target instanceof RouteTarget.ToPage page && !page.page().hasTemplate()) {
            assertPublic(page.page().file(), content);
        }
        return target.getClass().getSimpleName();
    }

    /** Browsers strip tabs and line breaks from a URL, and read a backslash as a slash. */
    private static void assertSameOrigin(String link) {
        assertThat(link.replaceAll("[\t\r\n]", "").replace('\\', '/'))
                .startsWith("/")
                .doesNotStartWith("//");
    }

    private static void assertPublic(String path, LiveContentFiles content) throws IOException {
        assertThat(path).startsWith("public/").doesNotContainPattern("/\\.(?!well-known/)");
        try (InputStream file = content.open(path)) {
            assertThat(new String(file.readAllBytes(), UTF_8)).contains(PUBLIC_TEXT);
        }
    }

    private static String generatePath(Random random) {
        StringBuilder path = new StringBuilder();
        for (int segments = 1 + random.nextInt(4); segments > 0; segments--) {
            path.append(random.nextInt(12) == 0 ? pickRandom(NOISE, random) : "/");
            if (random.nextInt(6) == 0) {
                path.append(pickRandom(NOISE, random));
            }
            String name = random.nextInt(12) == 0 ? "" : pickRandom(NAMES, random);
            path.append(random.nextInt(6) == 0 ? percentEncode(name) : name);
        }
        return path.substring(random.nextInt(10) == 0 ? 1 : 0);
    }

    private static String percentEncode(String name) {
        return HexFormat.of().withPrefix("%").formatHex(name.getBytes(UTF_8));
    }

    private static String pickRandom(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
