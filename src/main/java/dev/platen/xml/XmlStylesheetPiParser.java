package dev.platen.xml;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.parser.BoundedXmlReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmNodeKind;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.HtmlUtils;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/** Reads the {@code xml-stylesheet} instruction by which a document names its XSLT. */
public final class XmlStylesheetPiParser {

    /** The media types that Chromium treats as XSLT. */
    private static final Set<String> BROWSER_TYPES = Set.of(
            "text/xsl",
            "text/xml",
            "application/xml",
            "application/xhtml+xml",
            "application/rss+xml",
            "application/atom+xml");

    private static final Set<String> OTHER_XSLT_TYPES = Set.of("application/xslt+xml", "text/xslt", "application/xsl");

    /** An instruction that names XSLT, and whether Chromium would apply it. */
    private record Reference(String href, boolean isAppliedByBrowser) {}

    private static final Pattern PSEUDO_ATTRIBUTE =
            Pattern.compile("(?<![\\w:-])([\\w:-]++)\\s*+=\\s*+(\"[^\"]*+\"|'[^']*+')");
    private static final Pattern TYPE_PARAMETERS = Pattern.compile("\\s*;.*");
    private static final Pattern LITERAL_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final Pattern XSLT_FILE = Pattern.compile("(?i)\\.xslt?(?:[?#]|$)");

    private XmlStylesheetPiParser() {}

    /** The {@code href} of the first instruction that Chromium would apply, else of the first that names XSLT, or null. */
    public static @Nullable String findHref(XdmNode document) {
        List<Reference> references = new ArrayList<>();
        for (XdmNode node : document.children()) {
            if (node.getNodeKind() == XdmNodeKind.ELEMENT) {
                break;
            }
            if (node.getNodeKind() == XdmNodeKind.PROCESSING_INSTRUCTION) {
                Reference reference = parseReference(node.getNodeName().getLocalName(), node.getStringValue());
                if (reference != null) {
                    references.add(reference);
                }
            }
        }
        return selectHref(references);
    }

    private static @Nullable String selectHref(List<Reference> references) {
        return references.stream()
                .filter(Reference::isAppliedByBrowser)
                .findFirst()
                .or(() -> references.stream().findFirst())
                .map(Reference::href)
                .orElse(null);
    }

    /** As {@link #findHref(XdmNode)}, but reads only up to the root start tag. Returns null for a malformed prolog. */
    public static @Nullable String findHref(InputStream file) throws IOException {
        return findHref(new InputSource(file));
    }

    /** As {@link #findHref(InputStream)}, for a document whose encoding may be known. */
    public static @Nullable String findHref(InputSource document) throws IOException {
        List<Reference> references = new ArrayList<>();
        XMLReader parser = BoundedXmlReader.createIgnoringDtd();
        parser.setContentHandler(new DefaultHandler() {
            @Override
            public void processingInstruction(String target, String data) throws SAXException {
                Reference reference = parseReference(target, data);
                if (reference != null && (references.isEmpty() || reference.isAppliedByBrowser())) {
                    references.add(reference);
                    if (reference.isAppliedByBrowser()) {
                        throw new SAXException("found");
                    }
                }
            }

            @Override
            public void startElement(String uri, String localName, String name, Attributes attributes)
                    throws SAXException {
                throw new SAXException("past the prolog");
            }
        });
        try {
            parser.parse(document);
        } catch (SAXException stopped) {
            // An exception is SAX's only way to stop early.
        }
        return selectHref(references);
    }

    /**
     * Resolves the {@code href} of the document at {@code path} to a stylesheet path. For an embedded stylesheet,
     * {@code href="#id"}, this is {@code path} itself.
     *
     * @throws DiagnosticException if the stylesheet is outside the document's access scope
     */
    public static String resolveStylesheetPath(String href, String path) {
        String stylesheet = href.startsWith("#") ? path : SiteUri.resolveCached(href, SiteUri.of(path));
        if (stylesheet == null || !FileAccessScope.of(path).includes(stylesheet)) {
            throw new DiagnosticException(Diagnostic.inFile(
                    path, "xml-stylesheet " + FileAccessScope.of(path).describeDenial(href)));
        }
        return stylesheet;
    }

    /**
     * Returns the {@code href} if the instruction names XSLT, else null. Without a type, the file extension decides.
     */
    public static @Nullable String parseHref(String target, String data) {
        Reference reference = parseReference(target, data);
        return reference == null ? null : reference.href();
    }

    private static @Nullable Reference parseReference(String target, String data) {
        if (!target.equals("xml-stylesheet")) {
            return null;
        }
        Map<String, String> values = new HashMap<>();
        for (Matcher attribute = PSEUDO_ATTRIBUTE.matcher(data); attribute.find(); ) {
            String quoted = attribute.group(2);
            values.putIfAbsent(
                    attribute.group(1).toLowerCase(Locale.ROOT),
                    HtmlUtils.htmlUnescape(
                                    quoted.substring(1, quoted.length() - 1).replace("&apos;", "'"))
                            .strip());
        }
        String href = values.getOrDefault("href", "");
        String type = TYPE_PARAMETERS
                .matcher(values.getOrDefault("type", ""))
                .replaceFirst("")
                .toLowerCase(Locale.ROOT);
        boolean isXslt = type.isEmpty()
                ? XSLT_FILE.matcher(href).find()
                : BROWSER_TYPES.contains(type) || OTHER_XSLT_TYPES.contains(type);
        // Chromium applies an alternate that has a title like any other instruction.
        boolean isAlternate = "yes".equalsIgnoreCase(values.get("alternate"))
                && values.getOrDefault("title", "").isEmpty();
        // A browser reads a backslash as a slash, and a percent sign that starts no escape as itself.
        return isXslt && !isAlternate && !href.isEmpty()
                ? new Reference(
                        LITERAL_PERCENT.matcher(href.replace('\\', '/')).replaceAll("%25"),
                        BROWSER_TYPES.contains(values.getOrDefault("type", "")))
                : null;
    }
}
