package dev.platen.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.site.SiteDirectory;
import dev.platen.site.files.SiteRootResolver;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.ByteArrayResource;

class OutputDirectoryTest {

    @AutoClose
    final TestSite site = TestSite.createMinimal();

    final Path out = site.resolvePath("../out");

    private OutputDirectory open(Path directory, boolean staticDirectory) throws IOException {
        return OutputDirectory.open(
                directory,
                new SiteDirectory(
                        site.getRoot(),
                        site.resolvePath("../data"),
                        staticDirectory,
                        new SiteRootResolver(site.getRoot(), List.of())));
    }

    /** Runs an export in which each file contains {@code text}. Returns the paths that were rejected. */
    @CanIgnoreReturnValue
    private List<String> export(String text, String... paths) throws IOException {
        List<String> refused = new ArrayList<>();
        try (OutputDirectory directory = open(out, false)) {
            for (String path : paths) {
                if (directory.writeFile(path, new ByteArrayResource(text.getBytes(UTF_8))) != null) {
                    refused.add(path);
                }
            }
            directory.removeStale();
        }
        return refused;
    }

    @Test
    void replacesAndRemovesItsOwnFiles() throws IOException {
        export("first", "retained", "old/deep/a", "file", "directory/a");

        assertThat(export("second", "retained", "file/a", "directory")).isEmpty();

        assertThat(out.toFile().list())
                .containsExactlyInAnyOrder(ExportManifest.FILE_NAME, "retained", "file", "directory");
        assertThat(out.resolve("retained")).hasContent("second");
        assertThat(out.resolve("file/a")).hasContent("second");
        assertThat(Files.readAllLines(out.resolve(ExportManifest.FILE_NAME))).hasSize(3);
    }

    /** Matters on case-insensitive file systems, as on macOS and Windows. */
    @Test
    void renamesFileWhenOnlyLetterCaseChanges() throws IOException {
        export("first", "About", "Docs/a", "Docs/b");

        assertThat(export("first", "about", "docs/a", "docs/b")).isEmpty();
        assertThat(listFileNames()).containsExactlyInAnyOrder(ExportManifest.FILE_NAME, "about", "docs", "a", "b");
        assertThat(export("second", "ABOUT", "docs/A")).isEmpty();
        assertThat(listFileNames()).containsExactlyInAnyOrder(ExportManifest.FILE_NAME, "ABOUT", "docs", "A");
    }

    private List<String> listFileNames() throws IOException {
        try (Stream<Path> all = Files.walk(out)) {
            return all.skip(1).map(path -> path.getFileName().toString()).toList();
        }
    }

    @Test
    void neverReplacesOrRemovesAFileThatItDidNotWrite() throws IOException {
        site.write("../out/mine", "mine").write("../out/same", "first").write("../out/old/CNAME", "mine");
        assertThat(export("first", "mine", "mine/a", "same", "edited", "edited-and-dropped", "old/a"))
                .containsExactly("mine", "mine/a");
        site.write("../out/edited", "mine").write("../out/edited-and-dropped", "mine");

        assertThat(export("second", "edited", "old")).containsExactly("edited", "old");

        for (String path : List.of("mine", "edited", "edited-and-dropped", "old/CNAME")) {
            assertThat(out.resolve(path)).hasContent("mine");
        }
        assertThat(out.resolve("same")).exists();
    }

    @Test
    void neverModifiesFilesOutsideOutputDirectory() throws IOException {
        export("text", "a");
        String digest = Files.readString(out.resolve(ExportManifest.FILE_NAME)).split(" ", -1)[0];
        site.write("../outside/a", "text")
                .link("../out/directory", "../outside")
                .link("../out/file", "../outside/a")
                .write("../out/" + ExportManifest.FILE_NAME, digest + "  ../outside/a\n" + digest + "  directory/a\n");
        String[] escapes = {
            "../b", site.resolvePath("../b").toString(), "directory/b", "file", ExportManifest.FILE_NAME, "a\nb"
        };

        assertThat(export("other", escapes)).containsExactly(escapes);

        assertThat(site.resolvePath("../outside").toFile().list()).containsExactly("a");
        assertThat(site.resolvePath("../outside/a")).hasContent("text");
        assertThat(site.resolvePath("../b")).doesNotExist();
    }

    @Test
    void retainsOwnershipAfterKilledExport() throws IOException {
        try (OutputDirectory directory = open(site.resolvePath("../killed"), false)) {
            assertThat(directory.writeFile("a", new ByteArrayResource(new byte[1])))
                    .isNull();
            site.copy(site.resolvePath("../killed"), "../out");
        }

        assertThat(export("next", "a")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"., false", ".., false", "public/out, false", "pages, false", "../link/xsl/out, false", "out, true"})
    void rejectsDirectoryThatOverlapsSite(String path, boolean staticDirectory) {
        site.link("../link", "site");

        assertThatThrownBy(() -> open(site.resolvePath(path), staticDirectory)).hasMessageContaining("overlaps");
    }
}
