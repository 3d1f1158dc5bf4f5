package dev.platen.xml.saxon.output;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.Properties;
import java.util.Set;
import net.sf.saxon.lib.SaxonOutputKeys;

/**
 * The {@code xsl:output} properties that the writers in this package support. An unset string is empty.
 *
 * @param methods the output methods for which the writers support every property that is set
 * @param indents whether HTML is indented
 * @param detectsXhtml whether a root in the XHTML namespace selects that method, as it does after XSLT 1.0
 * @param allowsFragment whether a result with a doctype may have text or a second element beside its root
 */
record OutputFormat(
        Set<String> methods,
        String encoding,
        String mediaType,
        String doctypePublic,
        String doctypeSystem,
        boolean hasXmlDeclaration,
        String standalone,
        String htmlVersion,
        boolean omitsDefaultDoctype,
        boolean isHtml5,
        boolean indents,
        boolean escapesUris,
        boolean includesContentType,
        boolean detectsXhtml,
        boolean allowsFragment) {

    private static final String XSLT_VERSION = "{http://saxon.sf.net/}spec-version";

    private static final Set<String> SUPPORTED_PROPERTIES = Set.of(
            "method",
            "encoding",
            "media-type",
            "doctype-public",
            "doctype-system",
            "omit-xml-declaration",
            "standalone",
            "version",
            "html-version",
            StandardSerializer.OMIT_DEFAULT_DOCTYPE,
            "indent",
            "escape-uri-attributes",
            "include-content-type",
            SaxonOutputKeys.UNFAILING,
            XSLT_VERSION);

    static OutputFormat of(Properties output) {
        return new OutputFormat(
                Set.of("xml", "html", "text").stream()
                        .filter(method -> isSupported(method, output))
                        .collect(toUnmodifiableSet()),
                output.getProperty("encoding", "UTF-8"),
                output.getProperty("media-type", ""),
                output.getProperty("doctype-public", ""),
                output.getProperty("doctype-system", ""),
                hasXmlDeclaration(output),
                readStandalone(output),
                readHtmlVersion(output),
                "yes".equals(output.getProperty(StandardSerializer.OMIT_DEFAULT_DOCTYPE)),
                SaxonOutputKeys.isHtmlVersion5(output),
                !"no".equals(output.getProperty("indent")),
                !"no".equals(output.getProperty("escape-uri-attributes")),
                !"no".equals(output.getProperty("include-content-type")),
                !Set.of("10", "1.0").contains(output.getProperty(XSLT_VERSION, "")),
                "yes".equals(output.getProperty(SaxonOutputKeys.UNFAILING)));
    }

    /** Conflicting properties count as unsupported, so that Saxon reports them. */
    private static boolean isSupported(String method, Properties output) {
        if (!SUPPORTED_PROPERTIES.containsAll(output.stringPropertyNames())
                || !output.getProperty("encoding", "UTF-8").equalsIgnoreCase("UTF-8")) {
            return false;
        }
        return switch (method) {
            case "xml" ->
                !"yes".equals(output.getProperty("indent"))
                        && output.getProperty("version", "1.0").equals("1.0")
                        && (hasXmlDeclaration(output) || readStandalone(output).isEmpty());
            case "html" ->
                SaxonOutputKeys.isHtmlVersion5(output)
                        || readHtmlVersion(output).matches("4\\.01?");
            default -> true;
        };
    }

    private static boolean hasXmlDeclaration(Properties output) {
        return !"yes".equals(output.getProperty("omit-xml-declaration"));
    }

    private static String readStandalone(Properties output) {
        return output.getProperty("standalone", "").replace("omit", "");
    }

    private static String readHtmlVersion(Properties output) {
        return output.getProperty("html-version", output.getProperty("version", ""));
    }
}
