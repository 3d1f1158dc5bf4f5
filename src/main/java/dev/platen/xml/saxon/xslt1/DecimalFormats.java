package dev.platen.xml.saxon.xslt1;

import java.util.HashMap;
import java.util.Map;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.style.ComponentDeclaration;
import net.sf.saxon.style.PrincipalStylesheetModule;
import net.sf.saxon.style.XSLDecimalFormat;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/**
 * A stylesheet's {@code xsl:decimal-format} declarations, without the checks that later versions added. Filled during
 * compilation, and only read afterwards.
 */
final class DecimalFormats {

    static final StructuredQName DEFAULT = NamespaceUri.XSLT.qName("default");

    private final Map<StructuredQName, Map<String, String>> symbolsByFormat = new HashMap<>();

    /** Null if no format has this name. */
    Picture.@Nullable Symbols getSymbols(StructuredQName name) {
        Map<String, String> symbols = symbolsByFormat.getOrDefault(name, name.equals(DEFAULT) ? Map.of() : null);
        return symbols == null
                ? null
                : new Picture.Symbols(
                        getOrDefault(symbols, "decimal-separator", "."),
                        symbols.getOrDefault("grouping-separator", ","),
                        symbols.getOrDefault("minus-sign", "-"),
                        getOrDefault(symbols, "percent", "%"),
                        getOrDefault(symbols, "per-mille", "‰"),
                        getOrDefault(symbols, "zero-digit", "0").codePointAt(0),
                        getOrDefault(symbols, "digit", "#"),
                        getOrDefault(symbols, "pattern-separator", ";"),
                        symbols.getOrDefault("infinity", "Infinity"),
                        symbols.getOrDefault("NaN", "NaN"));
    }

    /** Returns {@code defaultValue} if the symbol is absent or empty. */
    private static String getOrDefault(Map<String, String> symbols, String name, String defaultValue) {
        String symbol = symbols.getOrDefault(name, "");
        return symbol.isEmpty() ? defaultValue : symbol;
    }

    static final class Declaration extends XSLDecimalFormat {

        /** Declarations arrive in rising precedence, so a later one overrides. */
        @Override
        public void index(ComponentDeclaration declaration, PrincipalStylesheetModule top) {
            super.index(declaration, top);
            String name = getAttributeValue("name");
            Map<String, String> symbols = Xslt1Compilation.of(this)
                    .getDecimalFormats()
                    .symbolsByFormat
                    .computeIfAbsent(
                            name == null ? DEFAULT : makeQName(name.strip(), null, "name"), unused -> new HashMap<>());
            attributes().forEach(symbol -> symbols.put(symbol.getNodeName().getDisplayName(), symbol.getValue()));
        }

        /** Saxon validates and registers the symbols only if a module of a later XSLT version could use them. */
        @Override
        public void validate(ComponentDeclaration declaration) throws XPathException {
            if (!Xslt1Compilation.of(this).isAllVersion1()) {
                super.validate(declaration);
            }
        }
    }
}
