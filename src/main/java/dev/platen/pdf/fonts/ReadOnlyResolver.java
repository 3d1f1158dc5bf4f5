package dev.platen.pdf.fonts;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import org.apache.xmlgraphics.io.Resource;
import org.apache.xmlgraphics.io.ResourceResolver;

/** A FOP resource resolver that never writes. */
public record ReadOnlyResolver(Opener opener) implements ResourceResolver {

    /** Opens the resource at an absolute URI. */
    @FunctionalInterface
    public interface Opener {
        InputStream openResource(URI uri) throws IOException;
    }

    @Override
    public Resource getResource(URI uri) throws IOException {
        return new Resource(opener.openResource(uri));
    }

    @Override
    public OutputStream getOutputStream(URI uri) throws IOException {
        throw new IOException("a PDF page cannot write " + uri);
    }
}
