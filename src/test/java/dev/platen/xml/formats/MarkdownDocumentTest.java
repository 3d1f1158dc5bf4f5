package dev.platen.xml.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownDocumentTest {

    private final MemorySite site = new MemorySite().withFile("site.xml", "<site/>");

    private String convertMarkdown(String text) {
        return TextFormatsFixture.serializeDocument(site.withFile("data/a.md", text), "data/a.md");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void frontMatterAndBodyBecomeArticle(String lineSeparator) {
        String text = """
                \uFEFF---
                title: "Paper: a history"
                draft: no
                tags: [rag, 1.10]
                first author: {name: Ann}
                ---
                # Rag paper
                Made from *linen* &amp; ~~wood~~.
                """;

        assertThat(convertMarkdown(text.replace("\n", lineSeparator))).isEqualTo("""
                <article><meta><title>Paper: a history</title><draft>no</draft><tags>rag</tags><tags>1.10</tags>\
                <first_author><name>Ann</name></first_author></meta><body><h1 id="rag-paper">Rag paper</h1>
                <p>Made from <em>linen</em> &amp; <del>wood</del>.</p>
                </body></article>""");
    }

    @Test
    void textBetweenThematicBreaksIsBody() {
        assertThat(convertMarkdown("---\nHello\n\n---\n")).contains("<meta/><body><hr/>\n<p>Hello</p>");
    }

    @Test
    void tablesAndFootnotesAreSupported() {
        assertThat(convertMarkdown("| a |\n|---|\n| b[^1] |\n\n[^1]: Note"))
                .contains("<th>a</th>", "href=\"#fn-1\"", "<li id=\"fn-1\">");
    }

    @Test
    void rawHtmlStaysText() {
        assertThat(convertMarkdown("<script>alert(1)</script>\n\na <img src=x onerror=y>"))
                .contains("<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>", "a &lt;img src=x onerror=y&gt;");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[x](javascript:alert(1))",
                "[x](JaVaScRiPt:y)",
                "[x](<java&#9;script:y>)",
                "[x](< javascript:y>)",
                "[x](&#1;javascript:y)",
                "[x](javascript&colon;y)",
                "[x](data:text/html,y)",
                "[x](data:image/svg+xml,y)",
                "![x](vbscript:y)",
                "[![x](javascript:y)](javascript:y)",
                "[x](javascript\\:y)",
                "[x](&#x6A;ava&NewLine;script:y)",
                "[x](&nbsp;javascript:y)",
                "[x]\n\n[x]: javascript:y"
            })
    void linkWithUnsafeSchemeStaysText(String text) {
        assertThat(convertMarkdown(text)).contains("<body><p>x</p>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"<javascript:y>", "| a |\n|---|\n| [x](javascript:y) |", "a[^1]\n\n[^1]: ~~[x](javascript:y)~~"})
    void unsafeSchemeIsRemovedFromAutolinksTablesAndFootnotes(String text) {
        assertThat(convertMarkdown(text)).startsWith("<article>").doesNotContain("href=\"javascript");
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://example.org/", "mailto:a@example.org", "../a:b", "#top", "/a?b=c:d"})
    void safeLinkIsRetained(String url) {
        assertThat(convertMarkdown("[x](" + url + ")")).contains("<a href=\"" + url + "\">x</a>");
    }

    @Test
    void siteCanAllowRawHtmlAndAnyScheme() {
        site.withFile("site.xml", "<site markdown-html='allow'/>");

        assertThat(convertMarkdown("a<br><b @x=1>c</b> <i class=d>[x](javascript:y)\n\n<div :x=1 id=e>f"))
                .contains("a<br/>", "<i class=\"d\"><a href=\"javascript:y\">x</a></i>", "<div id=\"e\">f");
    }

    @Test
    void invalidFrontMatterIsLocated() {
        assertThat(convertMarkdown("---\na: b\ntitle: Paper: a history\n---\n"))
                .startsWith("data/a.md:3:13: the front matter is not valid YAML");
    }

    @Test
    void controlCharacterInFrontMatterIsLocated() {
        assertThat(convertMarkdown("---\na: b\nc: \u001B[1m\n---\n"))
                .startsWith("data/a.md:3:4: the front matter has the character U+001B");
    }

    @Test
    void noBreakSpaceEndsAKey() {
        assertThat(convertMarkdown("---\ntitle:\u00A0a\u00A0b\n---\n"))
                .contains("<meta><title>a\u00A0b</title></meta>");
    }

    @Test
    void otherEncodingIsLocated() {
        site.withFile("data/b.md", "a\nZoé b".getBytes(ISO_8859_1));

        assertThat(TextFormatsFixture.serializeDocument(site, "data/b.md"))
                .isEqualTo("data/b.md:2:3: the file is not valid UTF-8; save Markdown as UTF-8");
    }

    @Test
    void recursiveAliasIsRejected() {
        assertThat(convertMarkdown("---\na: &a\n  b: *a\n---\n")).contains("limit of 1000 levels of nesting");
    }

    @Test
    void expansionOfLinkReferencesIsBounded() {
        assertThat(convertMarkdown("[a] ".repeat(200) + "\n\n[a]: /" + "x".repeat(100_000)))
                .contains("expands to more than the limit");
    }

    @ParameterizedTest
    @ValueSource(strings = {">", "- ", "*a ", "![", "["})
    void deepNestingDoesNotOverflowTheStack(String opening) {
        assertThat(convertMarkdown(opening.repeat(5_000) + "x" + " b*](c)".repeat(5_000)))
                .startsWith("<article>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[", "*a_", "- a\n", "[a](", "1) "})
    void excessiveMarkupIsRejectedBeforeParsing(String markup) {
        assertThat(convertMarkdown(markup.repeat(300_000))).contains("limit of 250000 line breaks and markup");
    }

    @Test
    void omittedTableCellsAreBounded() {
        assertThat(convertMarkdown("|a".repeat(1_000) + "\n" + "|-".repeat(1_000) + "\n" + "|b\n".repeat(300)))
                .startsWith("data/a.md:")
                .contains("250000");
    }

    @Test
    void longFrontMatterIsRejected() {
        assertThat(convertMarkdown("---\na: " + "x".repeat(100_000) + "\n---\n"))
                .contains("front matter is longer than the limit of 100000");
    }
}
