package dev.platen.web;

import static dev.platen.testing.TestSite.createStyledDocument;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.Chromium;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.chrome.ChromeDriver;
import tools.jackson.databind.json.JsonMapper;

/**
 * Compares the document that Chromium builds from Platen's response with the one that the native XSLT of Chromium 156
 * built from the same stylesheet. An expectation is the recorded value of {@link #SNAPSHOT_SCRIPT}, without the
 * element in which Chromium announces the removal of XSLT.
 */
@Tag("slow")
class BrowserOutputTest {

    private static final String SNAPSHOT_SCRIPT = """
            const nodes = [...document.childNodes].map(node => node.outerHTML ?? new XMLSerializer().serializeToString(node));
            return [document.contentType, document.compatMode, document.characterSet, nodes.join("")].join(" ");""";

    record Case(String name, String declarations, String expected) {

        @Override
        public String toString() {
            return name;
        }
    }

    @AutoClose("quit")
    static final ChromeDriver browser = Chromium.start();

    @AutoClose
    static final TestSite directory = TestSite.createEmpty();

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(directory);

    static List<Case> listCases() {
        return List.of(
                new JsonMapper().readValue(Path.of("src/test/resources/xslt1/chromium-output.json"), Case[].class));
    }

    @ParameterizedTest
    @MethodSource("listCases")
    void matchesNativeXslt(Case testCase) {
        directory
                .write(testCase.name() + ".xml", createStyledDocument(testCase.name() + ".xsl", "<d/>"))
                .write(
                        testCase.name() + ".xsl",
                        "<xsl:stylesheet version='1.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>"
                                + testCase.declarations() + "</xsl:stylesheet>");

        browser.get(platen.getUrl("/" + testCase.name() + ".xml"));

        assertThat(browser.executeScript(SNAPSHOT_SCRIPT)).isEqualTo(testCase.expected());
    }
}
