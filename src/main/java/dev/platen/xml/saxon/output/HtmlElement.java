package dev.platen.xml.saxon.output;

import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The HTML serialization rules for the elements of one name.
 *
 * @param isVoid whether it has no end tag
 * @param isRawText whether its content is not escaped
 * @param isInline whether adjacent whitespace is visible
 * @param isPreformatted whether whitespace within it is visible
 */
record HtmlElement(String localName, boolean isVoid, boolean isRawText, boolean isInline, boolean isPreformatted) {

    private static final Set<String> VOID = splitNames(
            "area base basefont br col embed frame hr img input isindex keygen link meta param source track wbr");
    private static final Set<String> RAW_TEXT = splitNames("script style");
    private static final Set<String> PREFORMATTED = splitNames("pre script style textarea title xmp");
    private static final Set<String> INLINE = splitNames("""
            a abbr acronym applet area audio b basefont bdi bdo big br button canvas cite code data datalist del dfn em
            embed font i iframe img input ins kbd label map mark math meter noscript object output picture progress q
            ruby s samp script select small span strike strong sub sup svg template textarea time tt u var video wbr
            """);

    /** The elements on which each attribute is written as its name alone. */
    private static final Map<String, Set<String>> BOOLEAN_ATTRIBUTES = Map.ofEntries(
            createEntry("async", "script"),
            createEntry("autofocus", "button input keygen select textarea"),
            createEntry("autoplay", "audio video"),
            createEntry("checked", "input"),
            createEntry("compact", "dir dl menu ol ul"),
            createEntry("controls", "audio video"),
            createEntry("declare", "object"),
            createEntry("default", "track"),
            createEntry("defer", "script"),
            createEntry("disabled", "button fieldset input keygen optgroup option select textarea"),
            createEntry("formnovalidate", "button input"),
            createEntry("ismap", "img"),
            createEntry("loop", "audio video"),
            createEntry("multiple", "input select"),
            createEntry("muted", "audio video"),
            createEntry("nohref", "area"),
            createEntry("noresize", "frame"),
            createEntry("noshade", "hr"),
            createEntry("novalidate", "form"),
            createEntry("nowrap", "td th"),
            createEntry("open", "details dialog"),
            createEntry("readonly", "input textarea"),
            createEntry("required", "input select textarea"),
            createEntry("reversed", "ol"),
            createEntry("scoped", "style"),
            createEntry("seamless", "iframe"),
            createEntry("selected", "option"),
            createEntry("typemustmatch", "object"));

    /** {@code name} is in lower case, and may have a prefix. */
    static HtmlElement forName(String name) {
        String local = name.substring(name.indexOf(':') + 1);
        return new HtmlElement(
                local,
                VOID.contains(name),
                RAW_TEXT.contains(name),
                INLINE.contains(local),
                PREFORMATTED.contains(local));
    }

    boolean hasBooleanAttribute(String name) {
        String attribute = name.toLowerCase(Locale.ROOT);
        return attribute.equals("hidden")
                || BOOLEAN_ATTRIBUTES.getOrDefault(attribute, Set.of()).contains(localName);
    }

    private static Map.Entry<String, Set<String>> createEntry(String attribute, String elements) {
        return Map.entry(attribute, splitNames(elements));
    }

    static Set<String> splitNames(String list) {
        return Set.of(list.strip().split("\\s+"));
    }
}
