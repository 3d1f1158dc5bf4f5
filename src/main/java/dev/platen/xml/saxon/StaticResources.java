package dev.platen.xml.saxon;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileAccessScope;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.net.URI;
import java.util.function.Supplier;
import javax.xml.transform.Source;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.Configuration;
import net.sf.saxon.lib.ResourceRequest;
import net.sf.saxon.lib.StandardUnparsedTextResolver;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the files that static expressions read: {@code use-when}, static variables and shadow attributes. Each read
 * is recorded in {@code files}, so the stylesheet is recompiled when the file changes. Saxon evaluates these expressions
 * with the configuration's resolvers, so the current compilation is held in a thread-local.
 */
record StaticResources(XmlEngine engine, DependencyRecorder files, FileAccessScope accessScope) {

    private static final ThreadLocal<@Nullable StaticResources> CURRENT = new ThreadLocal<>();

    /** Runs {@code compilation} with these resources available on the calling thread. */
    CompiledStylesheet runCompilation(Supplier<CompiledStylesheet> compilation) {
        CURRENT.set(this);
        try {
            return compilation.get();
        } finally {
            CURRENT.remove();
        }
    }

    static Source resolveDocument(ResourceRequest request) throws XPathException {
        StaticResources current = getCurrent(ResourcePaths.getAbsoluteUri(request));
        String path = ResourcePaths.resolveAllowedPath(
                ResourcePaths.getAbsoluteUri(request), current.accessScope, current.files);
        try {
            return current.engine
                    .parse(path, current.files, WhitespaceRule.PRESERVE_ALL)
                    .getUnderlyingNode()
                    .asActiveSource();
        } catch (DiagnosticException e) {
            throw new XPathException(e.getMessage(), e).withErrorCode("FODC0002");
        }
    }

    static Reader resolveText(URI uri, @Nullable String encoding, Configuration configuration, boolean fallback)
            throws XPathException {
        StaticResources current = getCurrent(uri.toString());
        try (InputStream file = current.files.open(
                ResourcePaths.resolveAllowedPath(uri.toString(), current.accessScope, current.files))) {
            StreamSource bytes = new StreamSource(new ByteArrayInputStream(file.readAllBytes()));
            return StandardUnparsedTextResolver.getReaderFromStreamSource(
                    bytes, encoding, configuration, false, fallback);
        } catch (IOException e) {
            throw new XPathException(String.valueOf(e.getMessage()), "FOUT1170");
        }
    }

    private static StaticResources getCurrent(String uri) throws XPathException {
        StaticResources current = CURRENT.get();
        if (current == null) {
            throw new XPathException("\"" + uri + "\" cannot be read from here", "FODC0002");
        }
        return current;
    }
}
