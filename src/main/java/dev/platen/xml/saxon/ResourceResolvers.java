package dev.platen.xml.saxon;

import dev.platen.diagnostics.DiagnosticException;
import java.io.IOException;
import java.util.function.Consumer;
import javax.xml.transform.Source;
import net.sf.saxon.s9api.Xslt30Transformer;
import net.sf.saxon.trans.XPathException;

/** Lets other packages resolve a transformer's documents without using Saxon's internal types. */
public final class ResourceResolvers {

    @FunctionalInterface
    public interface SourceOpener {
        Source openSource(String absoluteUri) throws IOException;
    }

    private ResourceResolvers() {}

    /** {@code onFailure} receives each exception of {@code opener}, because Saxon would retain only its message. */
    public static void setResolver(Xslt30Transformer transformer, SourceOpener opener, Consumer<Exception> onFailure) {
        transformer.setResourceResolver(request -> {
            try {
                return opener.openSource(request.uri);
            } catch (IOException | DiagnosticException e) {
                onFailure.accept(e);
                throw new XPathException(e);
            }
        });
    }
}
