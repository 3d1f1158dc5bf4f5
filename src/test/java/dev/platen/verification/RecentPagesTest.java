package dev.platen.verification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.site.PageRequest;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageArguments;
import dev.platen.site.pages.PageDefinition;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecentPagesTest {

    private long nowNanos;
    private final RecentPages recentPages = new RecentPages(() -> nowNanos);

    private void recordRequest(String template, String path) {
        recentPages.recordRequest(new PageRequest(
                null,
                PageDefinition.ofDocument(template),
                LocalizedPath.unprefixed("", path, "en"),
                PageArguments.NONE));
    }

    private List<String> listPaths() {
        return recentPages.listRequests().stream()
                .map(request -> ((SampledPage.Recent) request).path().path())
                .toList();
    }

    @Test
    void retainsOtherPagesDuringCrawl() {
        recordRequest("pages/about.xml", "/about");
        for (int i = 0; i < 10_000; i++) {
            nowNanos += Duration.ofSeconds(1).toNanos();
            recordRequest("pages/item.xml", "/" + i);
        }

        assertThat(listPaths()).containsExactly("/9999", "/about", "/9998", "/9997", "/9996");
    }

    @Test
    void replacesOneRequestPerSecondWhenFull() {
        for (int i = 0; i <= 1_500; i++) {
            recordRequest("pages/item.xml", "/" + i);
            nowNanos += Duration.ofMillis(1).toNanos();
        }

        assertThat(listPaths()).containsExactly("/1000", "/3", "/2", "/1");
    }

    @Test
    void storesRepeatedRequestOnce() {
        recordRequest("pages/about.xml", "/about");
        recordRequest("pages/about.xml", "/about");

        assertThat(listPaths()).containsExactly("/about");
    }

    @Test
    void ignoresLongUrl() {
        recordRequest("pages/item.xml", "/" + "x".repeat(600));

        assertThat(listPaths()).isEmpty();
    }
}
