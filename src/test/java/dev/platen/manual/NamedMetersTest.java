package dev.platen.manual;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.MockUpstream;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Compares the meter names in deploy/ and docs/ with a Prometheus scrape of a running node. */
class NamedMetersTest {

    /** The suffixes that Prometheus's naming convention appends to a meter name. */
    private static final String SUFFIXES = "(_seconds|_bytes)?(_total|_count|_sum|_max)?";

    private static List<String> samples;

    /** Some meters are registered on their first event, so this triggers each kind of event before scraping. */
    @BeforeAll
    static void scrapeNodeAfterTraffic() throws IOException {
        try (MockUpstream upstream = new MockUpstream();
                TestSite site = TestSite.createMinimal()
                        .write("site.xml", """
                                <site stylesheet="xsl/site.xsl">
                                  <accounts/><source name="one"><sql>SELECT 1</sql></source>
                                  <source name="hits"><search glob="data/*.xml" query="a"/></source>
                                  <proxy path="/proxied" to="%s"/>
                                </site>""".formatted(upstream.getUrl()))
                        .write("pages/in.xml", """
                                <page><form><field name="name"/><field name="password" type="password"/><sign-in/></form></page>""");
                RunningPlaten platen =
                        RunningPlaten.start(site, TestDatabase.MYSQL.create().getSettings())) {
            platen.getPage("/");
            platen.get("/proxied");
            String signIn = "{\"name\": \"nobody\", \"password\": \"not right\"}";
            assertThat(PlatenClient.send("POST", platen.getUrl("/in"), signIn, "Content-Type", "application/json")
                            .getStatus())
                    .isEqualTo(422);
            PlatenClient.send("POST", platen.getActuatorUrl("globalids/order"), null)
                    .assertOk();
            samples = await().atMost(Duration.ofMinutes(1))
                    .until(
                            () -> scrapeSamples(platen),
                            lines -> lines.stream().anyMatch(line -> line.startsWith("jvm_gc_pause")));
        }
    }

    private static List<String> scrapeSamples(RunningPlaten platen) {
        System.gc();
        return platen.getActuator("prometheus")
                .assertOk()
                .getText()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    @Test
    void everySeriesInTheAlertsAndTheDashboardExistsWithItsLabels() throws IOException {
        JsonMapper json = JsonMapper.shared();
        JsonNode alerts = json.valueToTree(new Yaml().load(Files.readString(Path.of("deploy/prometheus/alerts.yml"))));
        JsonNode dashboard = json.readTree(Path.of("deploy/grafana/dashboard.json"));
        for (JsonNode file : List.of(alerts, dashboard)) {
            assertThat(file.findValuesAsString("expr"))
                    .hasSizeGreaterThan(10)
                    .allSatisfy(NamedMetersTest::assertSeriesExist);
        }
    }

    /** Checks each series in {@code query}. Skips {@code up}, {@code job} and {@code instance}, which Prometheus adds. */
    private static void assertSeriesExist(String query) {
        List<String> labels = findAll("(\\w+)(?:=~?\"|(?<=by \\(\\w{1,20})\\))", query)
                .filter(label -> !Set.of("job", "instance").contains(label))
                .toList();
        findAll("(?<![\\w$])([a-z]+_\\w+)\\b(?!\\()", query)
                .forEach(series -> assertThat(samples)
                        .as("%s with %s", series, labels)
                        .anyMatch(sample -> sample.matches(series + "[{ ].*")
                                && labels.stream().allMatch(label -> sample.contains(label + "=\""))));
    }

    @Test
    void everyMeterInTheManualExists() {
        assertThat(findDocumentedMeters())
                .contains("platen.renderers.idle", "platen.sources.failing", "platen.forms.posts")
                .allSatisfy(meter ->
                        assertThat(getSeriesNames()).as(meter).anyMatch(series -> isSeriesOfMeter(meter, series)));
    }

    @Test
    void everyMeterOfPlatenIsInTheManual() {
        Set<String> documented = findDocumentedMeters();
        assertThat(getSeriesNames().filter(series -> series.startsWith("platen_")))
                .allMatch(series ->
                        documented.stream().anyMatch(meter -> !meter.endsWith("*") && isSeriesOfMeter(meter, series)));
    }

    private static Stream<String> getSeriesNames() {
        return samples.stream().map(sample -> sample.replaceFirst("[{ ].*", "")).distinct();
    }

    private static boolean isSeriesOfMeter(String meter, String series) {
        return series.matches(meter.replace('.', '_').replace("*", ".+") + SUFFIXES);
    }

    /** Returns the names in tables headed "Meter", and any other {@code platen.a.b} that is not a setting. */
    private static Set<String> findDocumentedMeters() {
        return Manual.readPages()
                .flatMap(page -> Stream.concat(
                        findAll("(?m)^(\\| Meter.*\n(?:\\|.*\n)+)", page)
                                .flatMap(table -> parseMeterTable(table).stream()),
                        findAll("`(platen(?:\\.[a-z]+)+)`", page).filter(NamedMetersTest::isMeterName)))
                .collect(toSet());
    }

    private static boolean isMeterName(String name) {
        return !name.matches(".*\\.(jar|db|sql)")
                && DeclaredSettings.NAMES.stream().noneMatch(setting -> (setting + ".").startsWith(name + "."));
    }

    /** The header can specify a common prefix. A name like {@code .idle} replaces the previous name's last segment. */
    private static List<String> parseMeterTable(String table) {
        String prefix = findAll("^\\| Meter `([a-z.]+)…`", table).findFirst().orElse("");
        List<String> meters = new ArrayList<>();
        findAll("\n\\| (`.*?)(?:, tagged| \\|)", table)
                .flatMap(cell -> findAll("`(.+?)`", cell))
                .forEach(name -> meters.add(
                        name.startsWith(".")
                                ? meters.get(meters.size() - 1).replaceFirst("\\.\\w+$", name)
                                : prefix + name));
        return meters;
    }

    private static Stream<String> findAll(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
    }
}
