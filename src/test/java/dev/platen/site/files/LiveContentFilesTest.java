package dev.platen.site.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.testing.TestSite;
import dev.platen.xml.FileVersion;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiveContentFilesTest {

    private static final String PATH = "data/texts/a.xml";

    @AutoClose
    final TestSite site = TestSite.createEmpty().write(PATH, "first").write("../outside/a.xml", "outside");

    private final LiveContentFiles files =
            new LiveContentFiles(new SiteRootResolver(site.getRoot(), List.of()), false, "");

    private String readText(FileVersion version) throws IOException {
        try (InputStream file = files.open(PATH, version)) {
            return new String(file.readAllBytes(), UTF_8);
        }
    }

    @ParameterizedTest
    @CsvSource({"data/texts/a.xml, ../../../outside/a.xml", "data/texts, ../../outside"})
    void openRejectsLinkOutOfSiteCreatedAfterLookup(String replacedPath, String target) {
        FileVersion version = files.getVersion(PATH);

        site.delete(replacedPath).link(replacedPath, target);

        assertThatThrownBy(() -> readText(version)).hasMessage("there is no file " + PATH);
    }

    @Test
    void openFollowsLinkWithinSiteCreatedAfterLookup() throws IOException {
        FileVersion version = files.getVersion(PATH);

        site.write("data/texts/b.xml", "second").delete(PATH).link(PATH, "b.xml");

        assertThat(readText(version)).isEqualTo("second");
    }

    @Test
    void openReportsFileDeletedAfterLookup() {
        FileVersion version = files.getVersion(PATH);

        site.delete(PATH);

        assertThatThrownBy(() -> readText(version)).hasMessage("there is no file " + PATH);
    }

    @Test
    void listingSkipsHiddenDirectories() {
        site.write("data/texts/.git/b.xml", "").write("data/texts/.well-known/c.xml", "");

        assertThat(files.listDirectory("data/texts/", true)).containsExactly("data/texts/.well-known/c.xml", PATH);
    }
}
