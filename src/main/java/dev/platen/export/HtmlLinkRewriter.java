package dev.platen.export;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Range;
import org.jsoup.parser.Parser;
import org.springframework.web.util.HtmlUtils;

/** Finds and rewrites the links in an HTML page, preserving every other character. */
final class HtmlLinkRewriter {

    private static final Set<String> URL_ATTRIBUTES = Set.of("href", "src", "poster", "srcset", "xlink:href");
    private static final Set<String> NAVIGATION_ELEMENTS = Set.of("a", "area", "frame", "iframe");

    /** A URL in a {@code srcset}, followed by its width or density descriptor. */
    private static final Pattern SRCSET_CANDIDATE = Pattern.compile("([^\\s,](?:\\S*[^\\s,])?)(\\s[^,]*)?");

    /** The start of a {@code url()} or {@code @import}, and then its URL up to the first delimiter. */
    private static final Pattern CSS_URL =
            Pattern.compile("(?i)(\\burl\\(\\s*+['\"]?|@import\\s*+['\"])([^'\"()\\s]++)");

    interface LinkEditor {

        /** Returns {@code url} relative to the exported page's location, without crawling it. */
        String rebaseUrl(String url);

        /**
         * Returns the replacement for {@code href}.
         *
         * @param navigates whether a browser would open the target as a page
         */
        String editLink(String href, boolean navigates);
    }

    private record Edit(Range range, String value) {}

    private final String html;
    private final Document document;

    HtmlLinkRewriter(String html) {
        this.html = html;
        this.document = Jsoup.parse(html, Parser.htmlParser().setTrackPosition(true));
    }

    /** Returns the {@code href} of the {@code base} element, or an empty string if there is none. */
    String getBaseHref() {
        return document.select("base").attr("href");
    }

    /** Returns the page with each link replaced by the result of {@code editor}. */
    String rewriteLinks(LinkEditor editor) {
        List<Edit> edits = new ArrayList<>();
        for (Element element : document.select(":not(base)")) {
            for (Attribute attribute : element.attributes()) {
                String value = rewriteAttribute(element, attribute, editor);
                Range range = attribute.sourceRange().valueRange();
                if (!value.equals(attribute.getValue()) && range.isTracked()) {
                    edits.add(new Edit(range, HtmlUtils.htmlEscapeDecimal(value)));
                }
            }
        }
        for (DataNode stylesheet : document.select("style").dataNodes()) {
            Range range = stylesheet.sourceRange();
            if (range.isTracked()) {
                edits.add(new Edit(range, rebaseCss(html.substring(range.startPos(), range.endPos()), editor)));
            }
        }
        // The parser moves and repeats the elements of badly nested markup.
        edits.sort(Comparator.comparingInt(edit -> edit.range().startPos()));
        StringBuilder edited = new StringBuilder();
        int copiedLength = 0;
        for (Edit edit : edits) {
            if (edit.range().startPos() >= copiedLength) {
                edited.append(html, copiedLength, edit.range().startPos()).append(edit.value());
                copiedLength = edit.range().endPos();
            }
        }
        return edited.append(html, copiedLength, html.length()).toString();
    }

    private static String rebaseCss(String css, LinkEditor editor) {
        return CSS_URL.matcher(css)
                .replaceAll(match -> Matcher.quoteReplacement(match.group(1) + editor.rebaseUrl(match.group(2))));
    }

    private static String rewriteAttribute(Element element, Attribute attribute, LinkEditor editor) {
        String name = attribute.getKey();
        if (name.equals("style")) {
            return rebaseCss(attribute.getValue(), editor);
        }
        if (name.equals("srcset")) {
            return SRCSET_CANDIDATE
                    .matcher(attribute.getValue())
                    .replaceAll(
                            candidate -> Matcher.quoteReplacement(editor.editLink(candidate.group(1), false)) + "$2");
        }
        return URL_ATTRIBUTES.contains(name) || (name.equals("data") && element.nameIs("object"))
                ? editor.editLink(attribute.getValue(), NAVIGATION_ELEMENTS.contains(element.normalName()))
                : attribute.getValue();
    }
}
