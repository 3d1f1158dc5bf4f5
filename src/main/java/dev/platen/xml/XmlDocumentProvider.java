package dev.platen.xml;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.DynamicStylesheet;
import dev.platen.xml.saxon.WhitespaceRule;
import net.sf.saxon.s9api.XdmNode;

/** Provides the current version of a site's files as parsed documents and compiled stylesheets. */
public interface XmlDocumentProvider {

    SiteFiles getFiles();

    /** Returns the document at {@code path}, without the text nodes that {@code whitespaceRule} strips. */
    LoadResult<XdmNode> getDocument(String path, WhitespaceRule whitespaceRule);

    default LoadResult<XdmNode> getDocument(String path) {
        return getDocument(path, WhitespaceRule.PRESERVE_ALL);
    }

    /** Returns the stylesheet at {@code path}, whose imports must be within {@code accessScope}. */
    LoadResult<CompiledStylesheet> getStylesheet(String path, FileAccessScope accessScope);

    /** Returns a stylesheet that is given as text, or that has static parameters. */
    default LoadResult<CompiledStylesheet> getDynamicStylesheet(DynamicStylesheet definition) {
        throw new DiagnosticException(Diagnostic.inFile(
                definition.path(), "here, transform() takes only a stylesheet-location, and no static-params"));
    }
}
