package dev.platen.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the links between the pages in docs/. */
class ManualLinksTest {

    /** Group 1 is the target page, and group 2 the anchor. Either can be absent. */
    private static final Pattern LINK = Pattern.compile("]\\(([\\w-]+\\.md)?(?:#([\\w-]+))?\\)");

    @ParameterizedTest
    @MethodSource("dev.platen.manual.Manual#listPageNames")
    void everyLinkTargetExists(String pageName) {
        for (MatchResult link :
                LINK.matcher(Manual.readPage(pageName)).results().toList()) {
            String targetPage = Manual.readPage(link.group(1) == null ? pageName : link.group(1));
            if (link.group(2) != null) {
                assertThat(findAnchors(targetPage))
                        .as("%s in %s", link.group(), pageName)
                        .contains(link.group(2));
            }
        }
    }

    private static List<String> findAnchors(String page) {
        return page.lines()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
