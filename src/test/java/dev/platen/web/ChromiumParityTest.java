package dev.platen.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.Chromium;
import dev.platen.testing.RunningPlaten;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeOptions;

/**
 * Opens each case through Platen in Chromium without XSLT. {@code DOCUMENT.expected} is the snapshot that
 * {@code bench/differential --record} took with Chromium's native XSLT.
 */
@Tag("slow")
class ChromiumParityTest {

    private static final Path CASE_DIRECTORY = Path.of("src/test/resources/browser/cases");
    private static final String SNAPSHOT_SUFFIX = ".expected";
    private static final String RECORDED_HOST = "localhost:8080";

    private static RunningPlaten platen;
    private static ChromeDriver browser;

    @BeforeAll
    static void startPlatenAndBrowser() {
        platen = RunningPlaten.start(CASE_DIRECTORY.toAbsolutePath(), null);
        browser = Chromium.start(new ChromeOptions()
                .addArguments(
                        "--disable-features=XSLT",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP %s 127.0.0.1:%d, MAP * ~NOTFOUND"
                                .formatted(RECORDED_HOST, platen.getPort())));
    }

    @AfterAll
    static void stopPlatenAndBrowser() {
        platen.close();
        if (browser != null) {
            browser.quit();
        }
    }

    static List<String> listRecordedDocuments() throws IOException {
        try (Stream<Path> files = Files.walk(CASE_DIRECTORY)) {
            return files.map(file -> CASE_DIRECTORY.relativize(file).toString())
                    .filter(path -> path.endsWith(SNAPSHOT_SUFFIX))
                    .map(path -> path.substring(0, path.length() - SNAPSHOT_SUFFIX.length()))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("listRecordedDocuments")
    void pageMatchesRecordedSnapshot(String path) throws IOException {
        browser.get("http://" + RECORDED_HOST + "/" + path);

        Object snapshot = browser.executeScript(
                "return eval(arguments[0])", Files.readString(CASE_DIRECTORY.resolveSibling("snapshot.js")));

        assertThat(snapshot)
                .isEqualTo(Map.of(
                        "failure", "", "lines", Files.readAllLines(CASE_DIRECTORY.resolve(path + SNAPSHOT_SUFFIX))));
    }
}
