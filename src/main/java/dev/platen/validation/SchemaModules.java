package dev.platen.validation;

import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.SiteUri;
import dev.platen.xml.parser.BoundedXmlReader;
import dev.platen.xml.parser.SiteEntityResolver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/** Opens the files of one schema's compilation, which must be in {@code schema/}, and collects its errors. */
final class SchemaModules extends DefaultHandler {

    static final String DIRECTORY = "schema/";

    private final String path;
    private final DependencyRecorder files;
    private final List<Diagnostic> diagnostics = new ArrayList<>();

    SchemaModules(String path, DependencyRecorder files) {
        this.path = path;
        this.files = files;
    }

    String getPath() {
        return path;
    }

    DependencyRecorder getFiles() {
        return files;
    }

    InputSource openPrincipalModule() throws IOException {
        return files.openInputSource(path);
    }

    InputSource openModule(String href, @Nullable String baseUri) throws IOException {
        String module = files.resolvePath(href, baseUri, null, FileAccessScope.SCHEMA);
        if (!Objects.equals(module, SiteUri.resolve(href, baseUri))) {
            // site.xml names the catalog, so the schema must be recompiled with it.
            files.exists("site.xml");
        }
        if (module == null || !module.startsWith(DIRECTORY)) {
            throw new IOException("\"" + href + "\" is outside " + DIRECTORY
                    + "; copy the file there, and refer to it by a relative path");
        }
        return files.openInputSource(module);
    }

    XMLReader createParser() {
        return new BoundedXmlReader(new SiteEntityResolver(files, FileAccessScope.APPLICATION));
    }

    @Override
    public void error(SAXParseException error) {
        report(error, String.valueOf(error.getMessage()));
    }

    @Override
    public void fatalError(SAXParseException error) {
        error(error);
    }

    void report(SAXParseException location, String message) {
        diagnostics.add(new Diagnostic(
                requireNonNullElse(SiteUri.toSitePath(location.getSystemId()), path),
                location.getLineNumber(),
                location.getColumnNumber(),
                SiteUri.replaceUrisWithPaths(message)));
    }

    void throwIfInvalid() {
        if (!diagnostics.isEmpty()) {
            throw new DiagnosticException(diagnostics);
        }
    }

    /** Returns the errors reported so far, or else {@code failure} as an error of the principal module. */
    DiagnosticException toException(Exception failure) {
        return diagnostics.isEmpty()
                ? new DiagnosticException(
                        Diagnostic.inFile(path, SiteUri.replaceUrisWithPaths(String.valueOf(failure.getMessage()))))
                : new DiagnosticException(diagnostics);
    }
}
