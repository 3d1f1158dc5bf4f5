package dev.platen.site.i18n;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.xml.saxon.XmlSyntax;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.util.UriUtils;

/**
 * A request's path and language, from which the page's links are built.
 *
 * @param path without the context path and language prefix; decoded except for {@code %}, {@code ?} and {@code #}, so
 *     that it is both readable and valid in a link
 * @param prefixed whether the request path had a language prefix
 * @param linkPrefix the language prefix for links; empty if the request had no prefix and negotiated the default
 *     language
 */
public record LocalizedPath(String contextPath, String language, String path, boolean prefixed, String linkPrefix) {

    private static final Pattern SLASHES = Pattern.compile("/{2,}");

    /**
     * Parses {@code rawPath}, the undecoded request path after the context path.
     *
     * @throws ResponseStatusException 400 if {@code rawPath} is malformed or contains a forbidden character
     */
    public static LocalizedPath of(
            String contextPath, String rawPath, @Nullable String acceptLanguage, SupportedLanguages languages) {
        String path = normalize(rawPath);
        String pathLanguage = languages.findPathLanguage(path);
        if (pathLanguage != null) {
            return new LocalizedPath(
                    contextPath, pathLanguage, languages.stripLanguage(path), true, "/" + pathLanguage);
        }
        String language = languages.negotiate(acceptLanguage);
        return new LocalizedPath(
                contextPath, language, path, false, language.equals(languages.getDefault()) ? "" : "/" + language);
    }

    /** Parses {@code rawPath} for a static directory, which has no language prefixes. */
    public static LocalizedPath unprefixed(String contextPath, String rawPath, String language) {
        return new LocalizedPath(contextPath, language, normalize(rawPath), false, "");
    }

    /** Converts {@code rawPath} to the form of {@link #path}. */
    static String normalize(String rawPath) {
        String path = rawPath.startsWith("/") ? rawPath : "/" + rawPath;
        if (path.indexOf('%') >= 0) {
            try {
                path = escape(UriUtils.decode(path, UTF_8));
            } catch (IllegalArgumentException e) {
                throw new ResponseStatusException(
                        HttpStatus.BAD_REQUEST, "The request path has an invalid percent-encoding.", e);
            }
        }
        // Browsers strip tabs and line breaks from a link, which could join two slashes, and read a backslash as a
        // slash.
        if (!isText(path) || path.chars().anyMatch(c -> c < ' ' || c == '\\')) {
            throw new ResponseStatusException(
                    HttpStatus.BAD_REQUEST,
                    "The request path contains a control character, a backslash or a character that XML forbids.");
        }
        // A link that starts with two slashes would refer to another host.
        return path.contains("//") ? SLASHES.matcher(path).replaceAll("/") : path;
    }

    public static String escape(String decoded) {
        return decoded.replace("%", "%25").replace("?", "%3F").replace("#", "%23");
    }

    /** Decodes the remaining percent escapes of a {@link #path}. */
    public static String unescape(String path) {
        return path.indexOf('%') < 0 ? path : UriUtils.decode(path, UTF_8);
    }

    /** Whether every character of {@code text} is valid in both XML and HTML. */
    public static boolean isText(String text) {
        return text.codePoints().allMatch(c -> XmlSyntax.isXmlCharacter(c) && (c < 0x7F || c > 0x9F));
    }

    /** Whether {@code href} is a root-relative path, as opposed to an absolute, relative or fragment URL. */
    public static boolean isLocal(String href) {
        return href.startsWith("/") && !href.startsWith("//");
    }

    /**
     * Prepends the context path and language prefix to a {@linkplain #isLocal local} {@code href}; returns any other
     * unchanged.
     */
    public String createLink(String href) {
        return isLocal(href) ? contextPath + linkPrefix + href : href;
    }

    /** Like {@link #createLink(String)}, but adds no language prefix if {@code href} already has one. */
    public String createLink(String href, SupportedLanguages languages) {
        return languages.findPathLanguage(href) == null ? createLink(href) : contextPath + href;
    }
}
