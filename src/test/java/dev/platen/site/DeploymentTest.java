package dev.platen.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;

/** Deployments that replace the entire site by swapping a symlink. */
class DeploymentTest {

    @AutoClose
    final TestSite directory = TestSite.createEmpty();

    private void createRelease(String name, String text) throws IOException {
        try (TestSite site = TestSite.createMinimal()
                .replace("pages/index.xml", "home", text)
                .write("public/a.txt", text)) {
            directory.copy(site.getRoot(), name);
        }
    }

    private void swapSymlink(String link, String target) throws IOException {
        directory.link("next", target);
        Files.move(directory.resolvePath("next"), directory.resolvePath(link), StandardCopyOption.ATOMIC_MOVE);
    }

    private void assertSwapsTo(String link, String target, Path root) throws IOException {
        try (RunningPlaten platen = RunningPlaten.start(root, null)) {
            assertThat(platen.getPage("/") + platen.getPage("/a.txt")).isEqualTo("oneone");
            Path previousRelease = directory.resolvePath(link).toRealPath();
            swapSymlink(link, target);
            FileSystemUtils.deleteRecursively(previousRelease);

            await().untilAsserted(() -> assertThat(platen.getPage("/a.txt")).isEqualTo("two"));
            assertThat(platen.getPage("/")).isEqualTo("one");
            platen.refresh();
            assertThat(platen.getPage("/")).isEqualTo("two");
        }
    }

    @Test
    void followsSwappedRootSymlink() throws IOException {
        createRelease("releases/1", "one");
        createRelease("releases/2", "two");
        swapSymlink("current", "releases/1");

        assertSwapsTo("current", "releases/2", directory.resolvePath("current"));
        assertThat(directory.resolvePath(".platen/current")).isDirectory();
    }

    @Test
    void followsSwappedConfigMapData() throws IOException {
        createRelease("..2030_01", "one");
        createRelease("..2030_02", "two");
        swapSymlink("..data", "..2030_01");
        Stream.of("site.xml", "pages", "xsl", "public").forEach(name -> directory.link(name, "..data/" + name));

        assertSwapsTo("..data", "..2030_02", directory.getRoot());
    }
}
