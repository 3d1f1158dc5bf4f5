package dev.platen.xml;

import dev.platen.memory.HeapGuard;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes each block that a parser reads a cancellation point of {@link HeapGuard}. */
record HeapCheckingFiles(SiteFiles delegate) implements SiteFiles {

    @Override
    public String getContextPath() {
        return delegate.getContextPath();
    }

    @Override
    public @Nullable FileVersion getVersion(String path) {
        return delegate.getVersion(path);
    }

    @Override
    public @Nullable List<String> listDirectory(String directory, boolean recursive) {
        return delegate.listDirectory(directory, recursive);
    }

    @Override
    public XmlCatalog getCatalog() {
        return delegate.getCatalog();
    }

    @Override
    public InputStream open(String path) throws IOException {
        return addHeapChecks(delegate.open(path));
    }

    @Override
    public InputStream open(String path, FileVersion version) throws IOException {
        return addHeapChecks(delegate.open(path, version));
    }

    private static InputStream addHeapChecks(InputStream stream) {
        return new FilterInputStream(stream) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                HeapGuard.checkHeap();
                return super.read(buffer, offset, length);
            }
        };
    }
}
