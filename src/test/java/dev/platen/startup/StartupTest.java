package dev.platen.startup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.PlatenApplication;
import dev.platen.diagnostics.StartupException;
import dev.platen.testing.PlatenProcess;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

@Tag("slow")
class StartupTest {

    @AutoClose
    final TestSite site = TestSite.createMinimal();

    @Test
    void invalidSiteFailsStartupWithoutStackTrace() throws IOException {
        site.write("pages/index.xml", "<page titel='a'/>");
        try (PlatenProcess platen =
                PlatenProcess.launch(site.getRoot(), ".", "--server.port=0", "--management.server.port=0")) {
            assertThat(platen.awaitExit()).isNotZero();
            assertThat(platen.getOutput())
                    .contains("pages/index.xml:1:18: <page> has no attribute \"titel\"; did you mean \"title\"?")
                    .doesNotContain("\tat ");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            platen.site=no-such-directory      | There is no directory
            platen.renderers.max=0            | platen.renderers.max is 0
            platen.render.timeout=0s          | platen.render.timeout is
            management.server.address=0.0.0.0 | platen.admin.token is not set
            platen.render.timeout=abc         | platen.render.timeout is "abc".
            platen.dev=maybe                  | platen.dev is "maybe".
            platen.ids.block-size=0           | platen.ids.block-size must be from 1 to
            platen.page-cach.size=1MB         | "platen.page-cach.size"; did you mean "platen.page-cache.size"?
            platen.page-cache=0               | There is no setting "platen.page-cache"
            """)
    void invalidSettingFailsStartupWithAnalysis(String setting, String description) {
        assertThatThrownBy(() -> RunningPlaten.start(site, setting).close()).satisfies(failure -> {
            FailureAnalysis analysis = new StartupFailureAnalyzer().analyze(failure);
            assertThat(analysis.getDescription()).contains(description);
            assertThat(analysis.getAction()).isNotBlank();
        });
    }

    @Test
    void unknownHealthGroupMemberFailsStartup() {
        String setting = "management.endpoint.health.group.readiness.include=typo";

        assertThatThrownBy(() -> RunningPlaten.start(site, setting).close()).hasMessageContaining("'typo'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            renderers.wiat: 1s    | did you mean "platen.renderers.wait"? | Correct the name
            page-cache.size: lots | settings.yml] - 2:20                  | a size with its unit
            """)
    void invalidSettingsFileFailsStartup(String line, String description, String action) {
        Path file = site.write("../settings.yml", "platen:\n  " + line).resolvePath("../settings.yml");

        assertThatThrownBy(() -> RunningPlaten.start(site, "spring.config.import=" + file)
                        .close())
                .satisfies(failure -> {
                    FailureAnalysis analysis = new StartupFailureAnalyzer().analyze(failure);
                    assertThat(analysis.getDescription()).contains(description);
                    assertThat(analysis.getAction()).contains(action);
                });
    }

    @Test
    void unknownPropertyCheckHasNoFalsePositives() {
        site.write("../settings.yml", "platen:\n  pageCache.size: 1MB\n  ids:\n    # wait: 5s")
                .write("../site.env", "PLATEN_SHOP_KEY=1");
        StandardEnvironment environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .addFirst(new SystemEnvironmentPropertySource(
                        "pod-systemEnvironment", Map.of("PLATEN_PORT", "tcp://10.0.0.1:80", "platen.own", "1")));
        SpringApplication application = new SpringApplication(PlatenApplication.class);
        application.setEnvironment(environment);

        try (ConfigurableApplicationContext context = application.run(
                "--platen.site=" + site.getRoot(),
                "--spring.config.import=%s,%s[.properties]"
                        .formatted(site.resolvePath("../settings.yml"), site.resolvePath("../site.env")),
                "--server.port=0",
                "--management.server.port=0")) {
            assertThat(context.getEnvironment().getProperty("PLATEN_SHOP_KEY")).isEqualTo("1");
        }
    }

    @Test
    void extractedSampleEqualsSampleSite() throws IOException {
        Path extracted = SampleSiteExtractor.extractSample(site.resolvePath("../sample"));
        try (Stream<Path> files = Files.walk(Path.of("config", "site"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(
                                    extracted.resolve(Path.of("config", "site").relativize(file)))
                            .hasSameBinaryContentAs(file));
        }
    }

    @Test
    void extractionNeverOverwritesFile() {
        site.write("../sample/pages/index.xml", "edited");
        Path extracted = SampleSiteExtractor.extractSample(site.resolvePath("../sample"));
        assertThat(extracted.resolve("pages/index.xml")).hasContent("edited");
        assertThat(extracted.resolve("site.xml")).isNotEmptyFile();
    }

    @Test
    void resumesInterruptedExtraction() {
        Path directory = site.write("../sample/xsl", "in the way").resolvePath("../sample");
        assertThatThrownBy(() -> SampleSiteExtractor.extractSample(directory)).isInstanceOf(StartupException.class);
        site.delete("../sample/xsl");

        assertThat(SampleSiteExtractor.extractSample(directory).resolve("xsl/layout.xsl"))
                .isNotEmptyFile();
    }
}
