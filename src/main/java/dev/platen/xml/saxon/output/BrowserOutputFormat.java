package dev.platen.xml.saxon.output;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.transform.OutputKeys;
import net.sf.saxon.om.StructuredQName;
import org.jspecify.annotations.Nullable;

/**
 * The {@code xsl:output} properties that affect Chromium's result. It ignores the others, including {@code media-type}.
 *
 * @param method null if the root element selects it, which is also the case for {@code xhtml}
 * @param indent null if it is not declared, which means yes for HTML and no for XML
 */
record BrowserOutputFormat(
        @Nullable String method,
        String encoding,
        @Nullable Doctype doctype,
        @Nullable String version,
        @Nullable Boolean indent,
        Set<StructuredQName> cdataElements) {

    /** At least one identifier is not null. */
    record Doctype(@Nullable String publicId, @Nullable String systemId) {

        /** XML requires a system identifier after a public one. */
        String toXmlMarkup(String root) {
            return (systemId == null ? new Doctype(publicId, "") : this).toMarkup(root);
        }

        String toMarkup(String root) {
            if (publicId != null) {
                return "<!DOCTYPE " + root + " PUBLIC" + quoteLiteral(publicId) + quoteLiteral(systemId) + ">\n";
            }
            return "<!DOCTYPE " + root + " SYSTEM" + quoteLiteral(systemId) + ">\n";
        }

        private static String quoteLiteral(@Nullable String literal) {
            if (literal == null) {
                return "";
            }
            return literal.contains("\"") ? " '" + literal + "'" : " \"" + literal + '"';
        }
    }

    private static final Set<String> METHODS = Set.of("html", "xml", "text");
    private static final String LEGACY_SYSTEM_ID = "about:legacy-compat";
    private static final Doctype HTML_4_0 =
            new Doctype("-//W3C//DTD HTML 4.0 Transitional//EN", "http://www.w3.org/TR/REC-html40/loose.dtd");

    static BrowserOutputFormat of(Properties output) {
        String method = output.getProperty(OutputKeys.METHOD, "");
        String publicId = output.getProperty(OutputKeys.DOCTYPE_PUBLIC);
        String systemId = output.getProperty(OutputKeys.DOCTYPE_SYSTEM);
        String indent = output.getProperty(OutputKeys.INDENT);
        return new BrowserOutputFormat(
                METHODS.contains(method) ? method : null,
                output.getProperty(OutputKeys.ENCODING, "UTF-8"),
                publicId == null && systemId == null ? null : new Doctype(publicId, systemId),
                output.getProperty(OutputKeys.VERSION),
                indent == null ? null : indent.equals("yes"),
                Stream.of(output.getProperty(OutputKeys.CDATA_SECTION_ELEMENTS, "")
                                .split("\\s+"))
                        .filter(name -> !name.isEmpty())
                        .map(name -> StructuredQName.fromClarkName(name.replaceFirst("^Q\\{", "{")))
                        .collect(toUnmodifiableSet()));
    }

    /** Returns the doctype of an HTML result, or an empty string. Without identifiers, {@code version} selects it. */
    String formatHtmlDoctype() {
        Doctype selected = doctype != null || version == null ? doctype : findVersionDoctype(version);
        if (selected == null) {
            return "";
        }
        return selected.equals(new Doctype(null, LEGACY_SYSTEM_ID)) ? "<!DOCTYPE html>\n" : selected.toMarkup("html");
    }

    private @Nullable Doctype findVersionDoctype(String htmlVersion) {
        String directory = htmlVersion.startsWith("4.01")
                ? "http://www.w3.org/TR/1999/REC-html401-19991224/"
                : "http://www.w3.org/TR/html4/";
        return switch (htmlVersion.toLowerCase(Locale.ROOT)) {
            case "5" -> new Doctype(null, LEGACY_SYSTEM_ID);
            case "4.0", "4.01", "4.0trans", "4.01trans" ->
                new Doctype("-//W3C//DTD HTML 4.01 Transitional//EN", directory + "loose.dtd");
            case "4.0strict", "4.01strict" -> new Doctype("-//W3C//DTD HTML 4.01//EN", directory + "strict.dtd");
            case "4.0frame", "4.01frame" ->
                new Doctype("-//W3C//DTD HTML 4.01 Frameset//EN", directory + "frameset.dtd");
            case "3.2" -> new Doctype("-//W3C//DTD HTML 3.2//EN", null);
            default -> method == null ? null : HTML_4_0;
        };
    }

    /** Whether the doctype is one of XHTML 1.0, for which libxml2 applies that standard's compatibility guidelines. */
    boolean hasXhtml1Doctype() {
        return doctype != null
                && (String.valueOf(doctype.publicId())
                                .matches("-//W3C//DTD XHTML 1\\.0 (Strict|Transitional|Frameset)//EN")
                        || String.valueOf(doctype.systemId())
                                .matches(
                                        "http://www\\.w3\\.org/TR/xhtml1/DTD/xhtml1-(strict|transitional|frameset)\\.dtd"));
    }
}
