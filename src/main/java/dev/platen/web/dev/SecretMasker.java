package dev.platen.web.dev;

import static java.util.stream.Collectors.toSet;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.site.Generation;
import dev.platen.xml.FileDependency;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.SiteFiles;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Masks the values in {@code site.xml} and its entities, because source definitions may contain keys and passwords. */
final class SecretMasker {

    private static final String MASK = "…";

    /**
     * An allowlist, because the file may be malformed anywhere: only element names, attribute names and delimiters are
     * shown. The first alternatives consume CDATA sections, comments and quoted values, which may contain text that
     * resembles markup.
     */
    private static final Pattern TOKEN =
            Pattern.compile("(?s)<!\\[CDATA\\[.*?(?:]]>|\\z)|<!--.*?(?:-->|\\z)|(?<==)(?:\"[^\"]*+\"|'[^']*+')"
                    + "|(?<shown><[/?]?[A-Za-z][\\w:.-]*+|(?<=\\s)[A-Za-z][\\w:.-]*+=(?=[\"'])|[/?]?>|\\s++)"
                    + "|(?:[^\\s<>/]|/(?!>))++|<");

    private static final Pattern QUOTED_VALUE = Pattern.compile("(?<==|: |entity )\"[^\"]*\"|\\w+://[^\\s\"]+");

    private final Set<String> includedPaths;

    SecretMasker(Set<String> includedPaths) {
        this.includedPaths = includedPaths;
    }

    /**
     * Also uses the armed {@code site.xml}, since parsing the one in {@code files} may fail before it reaches an
     * entity.
     */
    static SecretMasker of(Generation armed, SiteFiles files) {
        return new SecretMasker(
                Stream.of(armed.xmlCache(), new SharedXmlCache(armed.xmlCache().getEngine(), files))
                        .flatMap(xmlCache -> xmlCache.getDocument("site.xml").dependencies().stream())
                        .map(FileDependency::path)
                        .collect(toSet()));
    }

    /** Preserves line numbers. */
    String maskSource(String file, String text) {
        if (!mayContainSecrets(file)) {
            return text;
        }
        return TOKEN.matcher(text)
                .replaceAll(
                        token -> token.group(1) != null ? "$0" : token.group().replaceAll("[^\r\n\"']+", MASK));
    }

    Diagnostic maskDiagnostic(Diagnostic diagnostic) {
        return mayContainSecrets(diagnostic.file())
                ? diagnostic.withMessage(
                        QUOTED_VALUE.matcher(diagnostic.message()).replaceAll(MASK))
                : diagnostic;
    }

    private boolean mayContainSecrets(String file) {
        return includedPaths.contains(file) || (!file.contains("/") && !file.equals("navigation.xml"));
    }
}
