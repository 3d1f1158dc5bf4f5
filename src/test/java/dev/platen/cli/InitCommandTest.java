package dev.platen.cli;

import static dev.platen.testing.CommandResult.runPlaten;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.TestSite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class InitCommandTest {

    @AutoClose
    final TestSite directory = TestSite.createEmpty();

    @Test
    void writesValidStarterSite() throws Exception {
        Path site = directory.resolvePath("new/my site");

        assertThat(runPlaten("init", site).assertSuccess().getStdout()).contains("\"" + site + "\" --platen.dev=true");

        assertThat(runPlaten("render", site, "/about").assertSuccess().getStdout())
                .startsWithIgnoringCase("<!DOCTYPE html>")
                .contains("<title>About · My site</title>", "aria-current=\"page\">About");
        assertThat(runPlaten("export", site, directory.resolvePath("out"))
                        .assertSuccess()
                        .getStdout())
                .isEmpty();
        for (String name : List.of("site.xml", "navigation.xml", "strings/en.xml", "pages/index.xml")) {
            Path file = site.resolve(name);
            String schema = Files.readString(file).replaceFirst("(?s).*<\\?xml-model href=\"(.*?)\".*", "$1");
            SchemaFactory.newDefaultInstance()
                    .newSchema(file.resolveSibling(schema).toFile())
                    .newValidator()
                    .validate(new StreamSource(file.toFile()));
        }
    }

    private Path writeCollection() {
        Path site = directory.resolvePath("edition");
        runPlaten("init", site, "--template", "collection").assertSuccess();
        return site;
    }

    @Test
    void collectionTemplateIsSearchable() {
        assertThat(runPlaten("render", writeCollection(), "/search?q=lefevre+floods")
                        .assertSuccess()
                        .getStdout())
                .contains("1 text matches", "href=\"/texts/letters/1851-03-19\"", "has <mark>flooded</mark> the");
    }

    @Test
    void collectionTemplateExportsEverythingButSearch() {
        Path out = directory.resolvePath("out");

        assertThat(runPlaten("export", writeCollection(), out).assertSuccess().getStdout())
                .isEqualToIgnoringNewLines("skipped: /search is a search page, which needs the server.");

        assertThat(out.resolve("texts/letters/1851-03-04/index.html"))
                .content()
                .contains("<h1>An order for paper</h1>");
        assertThat(out.resolve("articles/notes/introduction/index.html"))
                .content()
                .contains("<em>italics</em>");
        assertThat(out.resolve("sitemap.xml"))
                .content()
                .contains("<loc>http://localhost:8080/texts/accounts/1851-spring</loc>");
        assertThat(out.resolve("feed.xml"))
                .content()
                .containsSubsequence("2026-03-10T00:00:00Z", "Introduction", "Expenses", "The mill", "An order");
    }

    @Test
    void writesNothingIfAnyFileExists() {
        directory.write("xsl/site.xsl", "mine");

        assertThat(runPlaten("init", directory.getRoot()).assertExitCode(1).getStderr())
                .contains("site.xsl already exists");
        assertThat(directory.getRoot().toFile().list()).containsExactly("xsl");
        assertThat(directory.resolvePath("xsl/site.xsl")).hasContent("mine");
    }
}
