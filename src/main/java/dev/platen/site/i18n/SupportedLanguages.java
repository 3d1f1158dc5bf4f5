package dev.platen.site.i18n;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.ibm.icu.util.ULocale;
import dev.platen.site.definition.DefinitionElement;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A site's languages, as canonical tags such as {@code fr-CA}. The first is the default. */
public final class SupportedLanguages {

    private static final Pattern TAG = Pattern.compile("(?i)[a-z]{2,3}([-_][a-z0-9]{2,8}){0,3}");

    /** Further elements of {@code Accept-Language} are ignored, which bounds the cost of parsing it. */
    private static final int MAX_HEADER_ELEMENTS = 64;

    private final List<String> tags;

    /** Caches the negotiated language, since browsers send few distinct headers. */
    private final LoadingCache<String, String> byHeader =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(512).build(this::matchHeader);

    public SupportedLanguages(List<String> tags) {
        this.tags = tags.isEmpty() ? List.of("en") : List.copyOf(tags);
    }

    /** Reads the {@code languages} attribute of {@code <site>}. */
    public static SupportedLanguages read(DefinitionElement site) {
        Set<String> tags = new LinkedHashSet<>();
        for (String token : site.getTokens("languages")) {
            String tag = canonicalizeTag(token);
            if (tag == null) {
                site.report("\"" + token + "\" is not a language tag such as en or fr-CA");
            } else if (!tags.add(tag)) {
                site.report("the language " + tag + " is listed twice");
            }
        }
        return new SupportedLanguages(List.copyOf(tags));
    }

    /** Converts {@code en_US} or {@code en-us} to {@code en-US}. Returns null if {@code tag} is not a language tag. */
    public static @Nullable String canonicalizeTag(String tag) {
        return TAG.matcher(tag).matches()
                ? Locale.forLanguageTag(tag.replace('_', '-')).toLanguageTag()
                : null;
    }

    /** Returns {@code tag} followed by its parent tags: {@code fr-CA}, {@code fr}. */
    public static List<String> listFallbackTags(String tag) {
        return Stream.iterate(
                        tag,
                        fallbackTag -> !fallbackTag.isEmpty(),
                        fallbackTag -> fallbackTag.substring(0, Math.max(0, fallbackTag.lastIndexOf('-'))))
                .toList();
    }

    public List<String> getTags() {
        return tags;
    }

    public String getDefault() {
        return tags.get(0);
    }

    public boolean isMultilingual() {
        return tags.size() > 1;
    }

    /**
     * Returns the supported tag that equals {@code input}, ignoring case and reading underscores as hyphens, or null.
     */
    public @Nullable String findTag(String input) {
        String hyphenated = input.replace('_', '-');
        for (String tag : tags) {
            if (tag.equalsIgnoreCase(hyphenated)) {
                return tag;
            }
        }
        return null;
    }

    /** The site's language that the first segment of {@code path} names, or null. */
    public @Nullable String findPathLanguage(String path) {
        return findTag(getFirstSegment(path));
    }

    /** Removes the language prefix from {@code path}, if it has one. */
    public String stripLanguage(String path) {
        if (findPathLanguage(path) == null) {
            return path;
        }
        String rest = path.substring(1 + getFirstSegment(path).length());
        return rest.startsWith("/") ? rest : "/" + rest;
    }

    private static String getFirstSegment(String path) {
        int end = 1;
        while (end < path.length() && "/?#".indexOf(path.charAt(end)) < 0) {
            end++;
        }
        return path.startsWith("/") ? path.substring(1, end) : "";
    }

    /** The best language for an {@code Accept-Language} header. */
    public String negotiate(@Nullable String header) {
        return header == null || !isMultilingual() ? getDefault() : byHeader.get(header);
    }

    private String matchHeader(String header) {
        return Stream.of(header.split(",", -1))
                .limit(MAX_HEADER_ELEMENTS)
                .flatMap(SupportedLanguages::parseElement)
                .filter(range -> range.getWeight() > 0)
                .sorted(Comparator.comparingDouble(Locale.LanguageRange::getWeight)
                        .reversed())
                .flatMap(range -> findClosestTags(range.getRange()))
                .findFirst()
                .orElse(getDefault());
    }

    /** The ranges of one element of {@code Accept-Language}, or none if it is malformed. */
    private static Stream<Locale.LanguageRange> parseElement(String element) {
        try {
            return Locale.LanguageRange.parse(element.strip().replace('_', '-')).stream();
        } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
            // The JDK throws IndexOutOfBoundsException for a range that consists only of hyphens.
            return Stream.empty();
        }
    }

    /**
     * Returns the supported tags for {@code range}, best first: the exact tag, its parents, then other variants of the
     * language, preferring the same script.
     */
    private Stream<String> findClosestTags(String range) {
        List<String> fallbackTags = listFallbackTags(range);
        String language = fallbackTags.get(fallbackTags.size() - 1) + "-";
        return Stream.concat(
                fallbackTags.stream().map(this::findTag).filter(Objects::nonNull),
                tags.stream()
                        .filter(tag -> tag.startsWith(language))
                        .sorted(Comparator.comparing(tag -> !getScript(tag).equals(getScript(range)))));
    }

    private static String getScript(String tag) {
        return ULocale.addLikelySubtags(ULocale.forLanguageTag(tag)).getScript();
    }
}
