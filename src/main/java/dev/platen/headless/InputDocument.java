package dev.platen.headless;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.render.RenderedPage;
import dev.platen.render.body.BodyBuffer;
import dev.platen.render.body.BodyDocument;
import dev.platen.site.SiteDirectory;
import dev.platen.site.files.SiteRootResolver;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.BodyDefinition;
import dev.platen.site.pages.RequestValues;
import dev.platen.site.routing.RouteTarget;
import dev.platen.uploads.StoredFilePages;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.FileVersion;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.XmlCatalog;
import dev.platen.xml.XmlLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.util.unit.DataSize;
import org.springframework.web.server.ResponseStatusException;

/**
 * The document of {@code --input}, or of a test's {@code <input>}. For one render, it replaces a request body, a stored
 * file or a file of the site, and has the same access scope.
 */
public final class InputDocument {

    private final @Nullable Path file;
    private final byte[] bytes;

    /** {@code file} names the document in diagnostics; null stands for standard input. */
    public InputDocument(@Nullable Path file, InputStream in) throws IOException {
        this.file = file;
        // One byte over the limit is enough for the parser to reject it.
        this.bytes = in.readNBytes((int) XmlLimits.MAX_FILE_SIZE.toBytes() + 1);
    }

    public static InputDocument read(Path file, Terminal terminal) throws IOException {
        if (file.toString().equals("-")) {
            return new InputDocument(null, terminal.in());
        }
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw new CommandException("There is no file \"" + file + "\".");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new InputDocument(file, in);
        }
    }

    /**
     * Returns the file's site path if it is one of the site's documents, or else a path directly in {@code public/}.
     */
    public String resolveSitePath(SiteDirectory directory) throws IOException {
        Path root = directory.root().resolve();
        if (file != null && Files.isRegularFile(file) && file.toRealPath().startsWith(root)) {
            String path = (directory.isStatic() ? "public/" : "")
                    + SiteRootResolver.toSlashedPath(root.relativize(file.toRealPath()));
            if (FileAccessScope.PAGE.includes(path)) {
                return path;
            }
        }
        return "public/.input.xml";
    }

    public RenderedPage render(
            OfflineRenderer offlineRenderer,
            RouteTarget.ToPage target,
            LocalizedPath localizedPath,
            Map<String, List<String>> query) {
        BodyDefinition definition = target.page().body();
        if (definition != null || StoredFilePages.rendersStoredFile(offlineRenderer.generation(), target.page())) {
            try (BodyDocument body = readBody(definition == null ? XmlLimits.MAX_FILE_SIZE : definition.maxSize())) {
                return offlineRenderer.render(target, localizedPath, query, body);
            } catch (IOException e) {
                throw new CommandException(getDisplayName() + " cannot be decompressed: " + e.getMessage());
            }
        }
        String path = target.page().resolveSourcePath(target.resolveArguments(RequestValues.of(query)));
        if (path == null) {
            throw new ResponseStatusException(HttpStatus.NOT_FOUND);
        }
        try {
            return offlineRenderer
                    .withGeneration(offlineRenderer
                            .generation()
                            .withFiles(substituteFile(
                                    path, offlineRenderer.generation().files())))
                    .render(target, localizedPath, query);
        } catch (DiagnosticException e) {
            String replacedPath = offlineRenderer
                    .generation()
                    .toDisplayPaths(List.of(Diagnostic.inFile(path, "")))
                    .get(0)
                    .file();
            String name = getDisplayName();
            throw new DiagnosticException(e.getDiagnostics().stream()
                    .map(diagnostic -> diagnostic.file().equals(replacedPath)
                            ? new Diagnostic(name, diagnostic.line(), diagnostic.column(), diagnostic.message())
                            : diagnostic)
                    .toList());
        }
    }

    public String getDisplayName() {
        return file == null ? "-" : file.toString();
    }

    private BodyDocument readBody(DataSize maxSize) throws IOException {
        return new BodyDocument(
                BodyBuffer.read(new ByteArrayInputStream(bytes), maxSize, new AtomicLong(Long.MAX_VALUE)),
                BodyDocument.isJsonFileName(getDisplayName()),
                null,
                "command line");
    }

    private SiteFiles substituteFile(String replacedPath, SiteFiles delegate) {
        FileVersion version = new FileVersion(bytes.length, this);
        return new SiteFiles() {
            @Override
            public String getContextPath() {
                return delegate.getContextPath();
            }

            @Override
            public @Nullable FileVersion getVersion(String path) {
                return path.equals(replacedPath) ? version : delegate.getVersion(path);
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
                return path.equals(replacedPath) ? new ByteArrayInputStream(bytes) : delegate.open(path);
            }
        };
    }
}
