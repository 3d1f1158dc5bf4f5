package dev.platen.xml.saxon.xslt1;

import dev.platen.xml.saxon.xpath1.FunctionArguments;
import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import dev.platen.xml.saxon.xpath1.XPath1ValueConverter;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.om.NamespaceResolver;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.style.ExpressionContext;
import net.sf.saxon.style.StyleElement;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/** One call site of {@code format-number()}. It caches its last picture, so a constant picture is compiled once. */
final class FormatNumberFunction {

    private record CachedPicture(UnicodeString text, String format, Picture picture) {}

    private final NamespaceResolver namespaces;
    private final DecimalFormats formats;

    /** A benign race: each thread validates the value that it reads. */
    private volatile @Nullable CachedPicture cachedPicture;

    FormatNumberFunction(StaticContext scope) {
        StyleElement element = ExpressionContext.getXsltElement(scope);
        this.namespaces = scope.makeRetainedStaticContext();
        this.formats = element == null
                ? new DecimalFormats()
                : Xslt1Compilation.of(element).getDecimalFormats();
    }

    Expression createCall(Expression[] arguments) {
        return FunctionDefinition.ofText(
                        "format-number",
                        2,
                        3,
                        callArguments -> getPicture(callArguments).format(callArguments.getNumber(0)))
                .createCall(arguments);
    }

    private Picture getPicture(FunctionArguments callArguments) throws XPathException {
        UnicodeString text =
                XPath1ValueConverter.toText(callArguments.getFirstItem(1)).getUnicodeStringValue();
        String format = callArguments.getString(2, "");
        CachedPicture existing = cachedPicture;
        if (existing == null
                || !existing.text().equals(text)
                || !existing.format().equals(format)) {
            existing = new CachedPicture(
                    text, format, new PictureParser(getSymbols(format, callArguments)).parse(text.toString()));
            cachedPicture = existing;
        }
        return existing.picture();
    }

    private Picture.Symbols getSymbols(String format, FunctionArguments callArguments) throws XPathException {
        Picture.Symbols symbols = formats.getSymbols(
                format.isEmpty()
                        ? DecimalFormats.DEFAULT
                        : StructuredQName.fromLexicalQName(format, false, 0, namespaces));
        if (symbols == null) {
            throw callArguments.createException("finds no xsl:decimal-format named \"" + format + "\"");
        }
        return symbols;
    }
}
