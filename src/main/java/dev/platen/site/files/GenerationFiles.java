package dev.platen.site.files;

import dev.platen.xml.FileVersion;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.XmlCatalog;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that a generation can read. Content paths are read from the disk, and all others from the snapshot. */
public record GenerationFiles(ApplicationSnapshot application, LiveContentFiles content, XmlCatalog catalog)
        implements SiteFiles {

    public GenerationFiles(ApplicationSnapshot application, LiveContentFiles content) {
        this(application, content, XmlCatalog.NONE);
    }

    @Override
    public String getContextPath() {
        return content.getContextPath();
    }

    @Override
    public @Nullable FileVersion getVersion(String path) {
        return selectFiles(path).getVersion(path);
    }

    @Override
    public @Nullable List<String> listDirectory(String directory, boolean recursive) {
        return selectFiles(directory).listDirectory(directory, recursive);
    }

    @Override
    public XmlCatalog getCatalog() {
        return catalog;
    }

    @Override
    public InputStream open(String path) throws IOException {
        return selectFiles(path).open(path);
    }

    @Override
    public InputStream open(String path, FileVersion version) throws IOException {
        return selectFiles(path).open(path, version);
    }

    private SiteFiles selectFiles(String path) {
        return SiteFiles.isContent(path) ? content : application;
    }
}
