package dev.platen.xml.saxon.xslt1;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.web.util.HtmlUtils;

/** Normalizes a result to its elements and text, ignoring the doctype, charset, indentation and escaping. */
final class Outline {

    private static final Pattern MARKUP = Pattern.compile("(?s)<!\\[CDATA\\[(?<cdata>.*?)]]>|<!--.*?-->|<[?!][^>]*+>"
            + "|<(?<end>/)?(?<name>[\\p{L}_][^\\s/>]*+)(?<attributes>(?:\"[^\"]*+\"|'[^']*+'|[^>\"'])*+)>");

    private static final Pattern CHARSET = Pattern.compile("(?i)charset\\s*=|content-type");

    private static final Set<String> VOID = Set.of(
            "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr");

    private Outline() {}

    static List<String> of(String result) {
        List<String> parts = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        int offset = 0;
        for (Matcher markup = MARKUP.matcher(result); markup.find(); offset = markup.end()) {
            text.append(HtmlUtils.htmlUnescape(result.substring(offset, markup.start())));
            text.append(requireNonNullElse(markup.group("cdata"), ""));
            if (markup.group("name") != null) {
                flushText(text, parts);
                addTag(markup, parts);
            }
        }
        flushText(text.append(HtmlUtils.htmlUnescape(result.substring(offset))), parts);
        return parts;
    }

    private static void addTag(Matcher tag, List<String> parts) {
        String name = tag.group("name").replaceFirst(".*:", "");
        String attributes = tag.group("attributes");
        boolean isEnd = tag.group("end") != null;
        if (!isEnd
                && !(name.equalsIgnoreCase("meta")
                        && CHARSET.matcher(attributes).find())) {
            parts.add("<" + name + ">");
        }
        if ((isEnd || attributes.endsWith("/")) && !VOID.contains(name.toLowerCase(Locale.ROOT))) {
            parts.add("</" + name + ">");
        }
    }

    private static void flushText(StringBuilder text, List<String> parts) {
        String normalized = text.toString().replaceAll("\\s+", " ").strip();
        if (!normalized.isEmpty()) {
            parts.add(normalized);
        }
        text.setLength(0);
    }
}
