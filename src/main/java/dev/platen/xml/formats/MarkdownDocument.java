package dev.platen.xml.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapGuard;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.XmlLimits;
import dev.platen.xml.saxon.WhitespaceRule;
import dev.platen.xml.saxon.XmlEngine;
import dev.platen.xml.saxon.XmlSyntax;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.commonmark.Extension;
import org.commonmark.ext.footnotes.FootnotesExtension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.springframework.util.function.SingletonSupplier;
import org.xml.sax.SAXException;

/** A Markdown file as {@code <article>}, with {@code <meta>} and {@code <body>}. */
record MarkdownDocument(FrontMatter frontMatter, Element body) {

    private static final String SITE_DEFINITION = "site.xml";
    private static final int MAX_NESTING = 100;

    /** The parser has no cancellation point, and allocates up to 300 bytes for each of {@link #MARKUP_CHARACTERS}. */
    private static final int MAX_MARKUP_COUNT = 250_000;

    /** The characters that can start a node. A period or a parenthesis ends the marker of an ordered list. */
    private static final String MARKUP_CHARACTERS = "\n*_~[]`<>&\\|#+-.)";

    private static final List<Extension> EXTENSIONS = List.of(
            TablesExtension.builder().maxCells(MAX_MARKUP_COUNT).build(),
            StrikethroughExtension.create(),
            FootnotesExtension.create(),
            HeadingAnchorExtension.create());
    private static final Parser PARSER = Parser.builder()
            .extensions(EXTENSIONS)
            .maxOpenBlockParsers(MAX_NESTING)
            .maxInlineNesting(MAX_NESTING)
            .build();

    static MarkdownDocument read(String path, DependencyRecorder files, XmlEngine engine) {
        String text = TextFiles.readText(
                path, files, XmlLimits.MAX_MARKDOWN_SIZE.toBytes(), UTF_8, bytes -> "save Markdown as UTF-8");
        requireMarkupWithinLimit(path, text);
        FrontMatter frontMatter = FrontMatter.read(path, text);
        Supplier<Boolean> trusted = SingletonSupplier.of(() -> isHtmlAllowed(files, engine))::obtain;
        StringWriter html = new BoundedWriter(path);
        try {
            org.commonmark.node.Node document = PARSER.parse(text.substring(frontMatter.length()));
            document.accept(new UnsafeLinkRemover(trusted::get));
            HtmlRenderer.builder()
                    .extensions(EXTENSIONS)
                    .escapeHtml(text.indexOf('<') < 0 || !trusted.get())
                    .build()
                    .render(document, html);
        } catch (IllegalArgumentException limitExceeded) {
            throw new DiagnosticException(Diagnostic.inFile(path, String.valueOf(limitExceeded.getMessage())));
        }
        // Raw HTML need not be well-formed, so the output is parsed as a browser would parse it.
        return new MarkdownDocument(
                frontMatter, Jsoup.parseBodyFragment(html.toString()).body());
    }

    private static void requireMarkupWithinLimit(String path, String text) {
        int markupCount = 0;
        for (int i = 0; i < text.length(); i++) {
            if (MARKUP_CHARACTERS.indexOf(text.charAt(i)) >= 0 && ++markupCount > MAX_MARKUP_COUNT) {
                throw TextFiles.createError(
                        path,
                        text,
                        i,
                        "the file has more than the limit of " + MAX_MARKUP_COUNT
                                + " line breaks and markup characters; split it");
            }
        }
    }

    /** The opt-in is read through {@code files}, so a refresh that changes it invalidates the cached document. */
    private static boolean isHtmlAllowed(DependencyRecorder files, XmlEngine engine) {
        if (!files.exists(SITE_DEFINITION)) {
            return false;
        }
        String value = engine.parse(SITE_DEFINITION, files, WhitespaceRule.PRESERVE_ALL)
                .getOutermostElement()
                .attribute("markdown-html");
        return value != null && value.strip().equalsIgnoreCase("allow");
    }

    void emit(DocumentEmitter out) throws SAXException {
        out.openElement("article");
        frontMatter.emit(out);
        out.setLine(1);
        out.openElement("body");
        emitChildren(body, out);
        out.closeElement("body");
        out.closeElement("article");
    }

    private static void emitChildren(Element parent, DocumentEmitter out) throws SAXException {
        for (Node child : parent.childNodes()) {
            if (child instanceof TextNode text) {
                out.addText(text.getWholeText());
            } else if (child instanceof DataNode data) {
                out.addText(data.getWholeData());
            } else if (child instanceof Element element) {
                emitElement(element, out);
            }
        }
    }

    private static void emitElement(Element element, DocumentEmitter out) throws SAXException {
        Map<String, String> attributes = new LinkedHashMap<>();
        for (Attribute attribute : element.attributes()) {
            if (XmlSyntax.isNcName(attribute.getKey()) && !attribute.getKey().equals("xmlns")) {
                attributes.put(attribute.getKey(), attribute.getValue());
            }
        }
        String name = XmlNames.toElementName(element.tagName());
        out.openElement(name, attributes);
        emitChildren(element, out);
        out.closeElement(name);
    }

    /** Bounds the HTML, which link references can make far larger than the Markdown. */
    private static final class BoundedWriter extends StringWriter {

        private final String path;

        BoundedWriter(String path) {
            this.path = path;
        }

        @Override
        public void write(String text) {
            HeapGuard.checkHeap();
            if (getBuffer().length() + text.length() > XmlLimits.MAX_ENTITY_CHARACTERS) {
                throw new DiagnosticException(Diagnostic.inFile(
                        path,
                        "the Markdown expands to more than the limit of " + XmlLimits.MAX_ENTITY_CHARACTERS
                                + " characters"));
            }
            super.write(text);
        }
    }
}
