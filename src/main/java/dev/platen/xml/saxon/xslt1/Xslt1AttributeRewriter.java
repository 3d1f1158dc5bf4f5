package dev.platen.xml.saxon.xslt1;

import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.sf.saxon.lib.NamespaceConstant;
import org.xml.sax.Attributes;
import org.xml.sax.helpers.AttributesImpl;

/** Removes the attributes that XSLT 1.0 processors ignore and that Saxon would reject or apply. */
final class Xslt1AttributeRewriter {

    private static final Set<String> METHODS = Set.of("xml", "html", "xhtml", "text");

    /** A string, a name, or a number that runs into an operator, as in {@code 10div 2}. */
    private static final Pattern TOKEN =
            Pattern.compile("\"[^\"]*+\"|'[^']*+'|[\\p{L}_][\\p{L}\\p{M}\\w.-]*+|(\\d[\\d.]*+)(div|mod|and|or)?");

    private static final String LANGUAGE = "[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*";

    /** Extracts the first language tag from an expression's value, or "en". Saxon rejects "" and "en_US". */
    private static final String AS_LANGUAGE =
            "{replace(concat(translate(%s, '_', '-'), ' en'), '^[^a-zA-Z]*(" + LANGUAGE + ").*', '$1', 's')}";

    private Xslt1AttributeRewriter() {}

    /** {@code prefixes} are the namespace prefixes that {@code element} declares. */
    static void rewriteAttributes(String element, AttributesImpl attributes, Set<String> prefixes) {
        Set<String> allowedAttributes = Xslt1Names.getAllowedAttributes(element);
        if (allowedAttributes == null) {
            return;
        }
        for (int i = attributes.getLength() - 1; i >= 0; i--) {
            String name = attributes.getLocalName(i);
            attributes.setValue(i, normalizeValue(name, attributes.getValue(i), prefixes));
            boolean ignored = attributes.getURI(i).isEmpty()
                    ? !allowedAttributes.contains(name) || isIgnored(element, name, attributes)
                    : attributes.getURI(i).equals(NamespaceConstant.XSLT);
            if (ignored) {
                attributes.removeAttribute(i);
            }
        }
        if (element.equals("sort") && attributes.getValue("select") == null) {
            // The default is made explicit, so that it is converted like any other sort key.
            attributes.addAttribute("", "select", "select", "CDATA", ".");
        }
    }

    private static String normalizeValue(String name, String value, Set<String> prefixes) {
        if (Xslt1Names.EXPRESSION_ATTRIBUTES.contains(name)) {
            return TOKEN.matcher(value).replaceAll(token -> token.group(2) == null ? "$0" : "$1 $2 ");
        }
        return switch (name) {
            case "method" -> value.strip().toLowerCase(Locale.ROOT);
            // Saxon would repeat the punctuation after the number.
            case "format" -> value.matches("[^\\p{L}\\p{N}{}]+") ? value + "1" : value;
            case "lang" ->
                value.matches("\\{[^{}]+}") ? AS_LANGUAGE.formatted(value.substring(1, value.length() - 1)) : value;
            case "exclude-result-prefixes", "extension-element-prefixes" ->
                Stream.of(value.strip().split("\\s+"))
                        .filter(prefix -> prefixes.contains(prefix.replace("#default", "")))
                        .collect(Collectors.joining(" "));
            default -> value;
        };
    }

    private static boolean isInvalidConstant(String template, String validPattern) {
        return !template.contains("{") && !template.matches(validPattern);
    }

    private static boolean isIgnored(String element, String name, Attributes attributes) {
        String value = attributes.getValue("", name);
        return switch (name) {
            case "mode", "priority" ->
                value.isBlank() || (element.equals("template") && attributes.getValue("match") == null);
            case "method" -> !METHODS.contains(value);
            case "terminate", "indent", "omit-xml-declaration", "standalone" ->
                !value.equals("yes") && !value.equals("no");
            case "disable-output-escaping" -> true; // DisableOutputEscapingFilter implements it.
            case "level", "count", "from" -> attributes.getValue("value") != null;
            case "order" -> isInvalidConstant(value, "ascending|descending");
            case "data-type" -> isInvalidConstant(value, "text|number");
            case "case-order" -> isInvalidConstant(value, "upper-first|lower-first");
            case "letter-value" -> isInvalidConstant(value, "alphabetic|traditional");
            case "encoding" -> !value.matches("\\w[\\w.:-]*") || !Charset.isSupported(value);
            case "grouping-size" -> isInvalidConstant(value, "\\d+");
            case "lang" -> isInvalidConstant(value, LANGUAGE);
            default -> false;
        };
    }
}
