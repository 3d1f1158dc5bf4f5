package dev.platen.sources.loader;

import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.files.LiveContentFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.StringUtils;

/**
 * The {@code glob} of {@code <files>} or {@code <search>}.
 *
 * @param patterns one for each extension of a glob that ends like <code>*.{xml,md}</code>
 * @param slugIndex the length of the directories before the first wildcard
 */
record FileGlob(List<String> patterns, int slugIndex) {

    private static final Pattern EXTENSION_LIST = Pattern.compile("(.*\\.)\\{(\\w+(?: *, *\\w+)*)}");

    static FileGlob read(DefinitionElement element) {
        String glob = FileSourceLoader.readContentPath(element, "glob");
        List<String> patterns = new ArrayList<>();
        Matcher matcher = EXTENSION_LIST.matcher(glob);
        if (matcher.matches()) {
            for (String extension : StringUtils.tokenizeToStringArray(matcher.group(2), ",")) {
                patterns.add(matcher.group(1) + extension);
            }
        } else {
            patterns.add(glob);
        }
        if (patterns.get(0).matches(".*([{}\\[\\]]|[^/]\\*\\*|\\*\\*[^/]).*")) {
            element.report("glob=\"" + glob + "\" may use only *, ? and, for any directories, /**/."
                    + " It may end with a list of extensions, as in *.{xml,md}");
        }
        return new FileGlob(
                List.copyOf(patterns), glob.replaceFirst("[*?].*", "").lastIndexOf('/') + 1);
    }

    /** Returns the matching paths in order, up to {@code limit} for each pattern. */
    List<String> listFiles(LiveContentFiles content, int limit) throws IOException {
        SortedSet<String> paths = new TreeSet<>();
        for (String pattern : patterns) {
            paths.addAll(content.listFiles(pattern, limit));
        }
        return List.copyOf(paths);
    }

    /** Returns the attributes of the {@code <row>} of the matching file {@code path}. */
    Map<String, String> createRowAttributes(String path) {
        String slug = StringUtils.stripFilenameExtension(path.substring(slugIndex));
        return new TreeMap<>(Map.of("name", slug.substring(slug.lastIndexOf('/') + 1), "path", path, "slug", slug));
    }
}
