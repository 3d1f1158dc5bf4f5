package dev.platen.web;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static dev.platen.testing.TestSite.createStyledDocument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.site.files.LiveContentFiles;
import dev.platen.testing.CommandResult;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.DigestUtils;

/** Which files of a static directory are served, to which hosts, and in which version. */
class PublicFilesTest {

    @AutoClose
    static final TestSite directory = TestSite.createEmpty()
            .write("text.xsl", createPrintingStylesheet("", "."))
            .write("a.txt", "content")
            .write("settings.yml", "password: secret");

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            directory,
            "spring.config.additional-location=file:" + directory.resolvePath("settings.yml"),
            "platen.hosts.allowed=docs.test");

    private static String encodePath(String path) {
        return "/" + URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
    }

    private static void replaceByRename(String path, String text) {
        try {
            Files.move(
                    Files.writeString(directory.resolvePath(".next"), text), directory.resolvePath(path), ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "application.yml.bak",
                "application.yml~",
                "#application.yml#",
                "application.yml.orig",
                "application.yml.1",
                "application.yml.txt",
                "application (1).yml",
                "application.old.yml",
                "application_BACKUP_4711.yml",
                "application_LOCAL_4711.yml",
                "application_REMOTE_4711.properties",
                "application_BASE_4711.yaml",
                "config/application-prod.properties.2030-01-31",
                "settings.yml.1",
                "a.xml.BAK",
                "a.xml.~2~",
                "a.xml.save.1",
                "a.xml.bak2",
                "a.xml.old",
                "a.xml.rej",
                "a.xml.swp",
                "a.xml.tmp",
                "a.xml___jb_old___",
                "config.bak/a.txt"
            })
    void aBackupIsNotServed(String path) {
        directory.write(path, "secret");

        assertThat(platen.get(encodePath(path)).getStatus()).isEqualTo(404);
    }

    @Test
    void aSymlinkToABackupIsNotServed() {
        directory.write("linked.txt.bak", "secret").link("link.txt", "linked.txt.bak");

        assertThat(platen.get("/link.txt").getStatus()).isEqualTo(404);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lib_1.0.orig.tar.gz", "~ann/a.txt", "old/backup.html", "application.properties.html"})
    void aNameThatOnlyResemblesABackupIsServed(String path) {
        directory.write(path, "content");

        assertThat(platen.getPage(encodePath(path))).isEqualTo("content");
    }

    @Test
    void exportRemovesThePreviouslyExportedBackupAndWritesNone() throws IOException {
        try (TestSite source = TestSite.createEmpty()) {
            String digest = DigestUtils.md5DigestAsHex("secret".getBytes(UTF_8));
            source.write("a.txt", "content")
                    .write("a.txt~", "secret")
                    .write("application.yml.bak", "secret")
                    .write("../out/application.yml.bak", "secret")
                    .write("../out/.platen-export", digest + "  application.yml.bak\n");

            CommandResult.runPlaten("export", source.getRoot(), source.resolvePath("../out"))
                    .assertSuccess();

            assertThat(source.resolvePath("../out").toFile().list())
                    .containsExactlyInAnyOrder("a.txt", ".platen-export");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:8080, 200",
        "my.localhost, 200",
        "127.0.0.1:8080, 200",
        "[::1]:8080, 200",
        "DOCS.test:8080, 200",
        "other.example, 403",
        "localhost.example, 403",
        "127.0.0.1.example:8080, 403",
        "docs.test.example, 403"
    })
    void onlyLocalAndAllowedHostsAreServed(String host, int expectedStatus) throws IOException {
        assertThat(PlatenClient.sendRaw(platen.getPort(), "GET /a.txt", "Host: " + host))
                .startsWith("HTTP/1.1 " + expectedStatus);
    }

    @ParameterizedTest
    @CsvSource({"small.bin, 2000", "large.bin, 100000"})
    void lengthEtagAndBytesComeFromOneVersionDuringRenames(String name, int size) {
        List<String> versions = List.of("a".repeat(size), "b".repeat(size * 2), "c".repeat(size * 3));
        Map<String, String> versionsByEtag = new HashMap<>();
        for (String version : versions) {
            replaceByRename(name, version);
            versionsByEtag.put(platen.get("/" + name).assertOk().getHeader("ETag"), version);
        }
        AtomicBoolean stopped = new AtomicBoolean();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(
                () -> {
                    while (!stopped.get()) {
                        versions.forEach(version -> replaceByRename(name, version));
                    }
                },
                task -> new Thread(task).start());
        try {
            for (int i = 0; i < 200; i++) {
                TestResponse response = platen.get("/" + name).assertOk();
                assertThat(response.getText().equals(versionsByEtag.get(response.getHeader("ETag"))))
                        .as("%d bytes under the ETag %s", response.getBytes().length, response.getHeader("ETag"))
                        .isTrue();
            }
        } finally {
            stopped.set(true);
            writer.join();
        }
    }

    @Test
    void aLargeReplacementWithTheSameSizeAndTimeIsNotResumed() throws IOException {
        Path file = directory.resolvePath("same.bin");
        replaceByRename("same.bin", "a".repeat(5_000_000));
        FileTime modified = Files.getLastModifiedTime(file);
        String etag = platen.get("/same.bin", "Range", "bytes=0-0").getHeader("ETag");
        replaceByRename("same.bin", "b".repeat(5_000_000));
        Files.setLastModifiedTime(file, modified);

        assertThat(platen.get("/same.bin", "Range", "bytes=1-1", "If-Range", etag)
                        .getStatus())
                .isEqualTo(200);
    }

    @Test
    void aMalformedSaveByRenameKeepsTheLastGoodCopy() {
        directory.write("saved.xml", createStyledDocument("text.xsl", "<a>good</a>"));
        assertThat(platen.getPage("/saved.html")).isEqualTo("good");

        replaceByRename("saved.xml", createStyledDocument("text.xsl", "<a>"));
        platen.getBean(LiveContentFiles.class).invalidateVersions();

        assertThat(platen.getPage("/saved.html")).isEqualTo("good");
    }

    @ParameterizedTest
    @CsvSource({
        "nfd/cafe\u0301.txt, nfd/caf\u00e9.txt",
        "nfc/caf\u00e9.txt, nfc/cafe\u0301.txt",
        "\u00e9t\u00e9/cafe\u0301.txt, \u00e9t\u00e9/caf\u00e9.txt",
        "u\u0308ber/index.html, \u00fcber/"
    })
    void aFileIsFoundUnderEitherNormalizationForm(String storedPath, String requestedPath) {
        directory.write(storedPath, "content");

        assertThat(platen.getPage(encodePath(requestedPath))).isEqualTo("content");
    }

    @ParameterizedTest
    @CsvSource({
        "vtt, text/vtt",
        "webmanifest, application/manifest+json",
        "md, text/markdown;charset=UTF-8",
        "jsonld, application/ld+json",
        "xsd, application/xml",
        "geojson, application/geo+json",
        "woff2, font/woff2"
    })
    void theMediaTypeFollowsTheExtension(String extension, String expectedType) {
        directory.write("typed." + extension, "content");

        assertThat(platen.get("/typed." + extension).getHeader("Content-Type")).isEqualTo(expectedType);
    }
}
