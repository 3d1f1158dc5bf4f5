package dev.platen.xml.saxon;

import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.xml.saxon.output.ResultSerializer;
import java.util.List;
import net.sf.saxon.PreparedStylesheet;
import net.sf.saxon.om.NoElementsSpaceStrippingRule;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.s9api.QName;

/**
 * A compiled stylesheet with its imports. Thread-safe.
 *
 * @param parameters the global parameters that it declares in no namespace
 * @param literalCalls its extension function calls whose first argument is a string literal, for checks at load time
 * @param absoluteModuleUrls the URLs with a host by which it imports or includes files of {@code public/}
 * @param version1 whether its principal module is XSLT 1.0
 * @param rawText whether XSLT 1.0 code in it disables output escaping
 * @param warnings for a stylesheet that a document names: the version that applies, and the errors that are ignored
 */
public record CompiledStylesheet(
        String path,
        PreparedStylesheet executable,
        List<StructuredQName> parameters,
        List<LiteralCall> literalCalls,
        List<String> absoluteModuleUrls,
        ResultSerializer serialization,
        boolean version1,
        boolean rawText,
        List<Diagnostic> warnings,
        DeclarationIndex declarations) {

    /** A call such as {@code p:string('nav.home')}. The message of {@code location} is empty. */
    public record LiteralCall(QName function, String argument, Diagnostic location) {}

    /** Returns the rule that its {@code xsl:strip-space} declarations apply to the documents that it reads. */
    public WhitespaceRule getStrippingRule() {
        return new WhitespaceRule(requireNonNullElse(
                executable.getTopLevelPackage().getSpaceStrippingRule(), NoElementsSpaceStrippingRule.INSTANCE));
    }
}
