package dev.platen.xml.saxon.xslt1;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The elements, attributes and functions of XSLT 1.0. */
final class Xslt1Names {

    /** The substitute name for XSLT 1.1's {@code xsl:document}, which has another meaning in later versions. */
    static final String WRITE_DOCUMENT = "write-document";

    static final Set<String> INSTRUCTIONS = splitNames("""
            apply-imports apply-templates attribute call-template choose comment copy copy-of element fallback for-each
            if message number processing-instruction text value-of variable""");

    static final Set<String> ROOTS = splitNames("stylesheet transform");

    static final Set<String> DECLARATIONS = splitNames("""
            attribute-set decimal-format import include key namespace-alias output param preserve-space strip-space
            template variable""");

    /** The instructions that XSLT 2.0 and 3.0 added. */
    static final Set<String> LATER_INSTRUCTIONS = splitNames("""
            analyze-string assert break document evaluate for-each-group fork iterate map map-entry merge namespace
            next-iteration next-match on-empty on-non-empty perform-sort result-document sequence source-document try
            where-populated""");

    /** The attributes whose value is an expression or a pattern. */
    static final Set<String> EXPRESSION_ATTRIBUTES = splitNames("select test use value match count from");

    /** The attributes in the XSLT namespace that a literal result element can have. */
    static final Set<String> RESULT_ELEMENT_ATTRIBUTES =
            splitNames("version exclude-result-prefixes extension-element-prefixes use-attribute-sets");

    static final Set<String> FUNCTIONS = splitNames("""
            last position count id local-name namespace-uri name string concat starts-with contains substring-before
            substring-after substring string-length normalize-space translate boolean not true false lang number sum
            floor ceiling round document key format-number current unparsed-entity-uri generate-id system-property
            element-available function-available""");

    /** Elements whose content is ignored. */
    static final Set<String> EMPTY = splitNames("""
            apply-imports copy-of decimal-format import include key namespace-alias number output preserve-space sort
            strip-space value-of""");

    /** Each line is an element, then its attributes. */
    private static final Map<String, Set<String>> ATTRIBUTES = """
            apply-imports
            apply-templates select mode
            attribute name namespace
            attribute-set name use-attribute-sets
            call-template name
            choose
            comment
            copy use-attribute-sets
            copy-of select
            decimal-format name decimal-separator grouping-separator infinity minus-sign NaN percent per-mille \
            zero-digit digit pattern-separator
            element name namespace use-attribute-sets
            fallback
            for-each select
            if test
            import href
            include href
            key name match use
            message terminate
            namespace-alias stylesheet-prefix result-prefix
            number level count from value format lang letter-value grouping-separator grouping-size
            otherwise
            output indent method version encoding omit-xml-declaration standalone doctype-public doctype-system \
            cdata-section-elements media-type html-version
            param name select
            preserve-space elements
            processing-instruction name
            sort select lang data-type order case-order
            strip-space elements
            stylesheet id version extension-element-prefixes exclude-result-prefixes
            template match name priority mode
            text disable-output-escaping
            transform id version extension-element-prefixes exclude-result-prefixes
            value-of select disable-output-escaping
            variable name select
            when test
            with-param name select
            """.lines()
            .map(line -> List.of(line.split(" ")))
            .collect(Collectors.toMap(line -> line.get(0), line -> Set.copyOf(line.subList(1, line.size()))));

    private Xslt1Names() {}

    /** Null for an element that XSLT 1.0 does not have. */
    static @Nullable Set<String> getAllowedAttributes(String element) {
        return ATTRIBUTES.get(element);
    }

    private static Set<String> splitNames(String text) {
        return Set.of(text.split("\\s+"));
    }
}
