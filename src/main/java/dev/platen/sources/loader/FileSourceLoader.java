package dev.platen.sources.loader;

import static java.util.Objects.requireNonNullElse;

import dev.platen.cache.LoadException;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapExhaustedException;
import dev.platen.memory.HeapGuard;
import dev.platen.site.Generation;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.PlaceholderTemplate;
import dev.platen.site.files.LiveContentFiles;
import dev.platen.site.files.SiteRootResolver;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileDependency;
import dev.platen.xml.FileVersion;
import dev.platen.xml.LoadResult;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.formats.CsvOptions;
import dev.platen.xml.formats.CsvTable;
import dev.platen.xml.formats.CsvTableReader;
import dev.platen.xml.formats.TextFormats;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * {@code <file>}: an XML, JSON, CSV or Markdown file of the site's content. Tracks changes on disk, including deletion.
 *
 * @param csv null unless the path has the extension of a CSV file
 */
public record FileSourceLoader(
        PlaceholderTemplate path, @Nullable CsvOptions csv, SourceLoaderContext context) implements SourceLoader {

    public static FileSourceLoader read(DefinitionElement file, SourceLoaderContext context) {
        PlaceholderTemplate path = new PlaceholderTemplate(readContentPath(file, "path"));
        path.validateSegments("path", file);
        return new FileSourceLoader(path, readCsvOptions(file, path.text()), context);
    }

    private static @Nullable CsvOptions readCsvOptions(DefinitionElement file, String path) {
        if (!TextFormats.isCsv(path)) {
            Stream.of("encoding", "separator", "decimal", "header-line", "header-rows", "footer-rows")
                    .filter(name -> file.getAttribute(name) != null)
                    .forEach(name -> file.report(name + " applies only to a path that ends in .csv or .tsv"));
            return null;
        }
        return new CsvOptions(
                requireNonNullElse(
                        file.parseAttribute("encoding", "an encoding such as windows-1252", Charset::forName),
                        StandardCharsets.UTF_8),
                file.getEnum("separator", CsvOptions.Separator.class),
                file.getEnum("decimal", CsvOptions.Decimal.class),
                file.getInteger("header-line", 1, Integer.MAX_VALUE),
                file.getInteger("header-rows", 1, Integer.MAX_VALUE),
                file.getInteger("footer-rows", 0, Integer.MAX_VALUE));
    }

    /** Reads a path or a glob, and reports one outside the site's content directories. */
    static String readContentPath(DefinitionElement element, String attribute) {
        String path = element.getPath(attribute);
        if (path != null && !(SiteFiles.isContent(path) && SiteRootResolver.isVisible(path))) {
            element.report("%s=\"%s\" is not accessible: a source reads only files in data/ and public/, and no dotfile"
                    .formatted(attribute, element.getAttribute(attribute)));
        }
        return requireNonNullElse(path, "");
    }

    @Override
    public String getKind() {
        return "file";
    }

    @Override
    public List<String> getParameterNames() {
        return path.getNames();
    }

    @Override
    public boolean hasRows() {
        return csv != null;
    }

    @Override
    public SourceValue load(SourceKey key, @Nullable SourceValue previous) {
        String file = path.expandPath(key::getText);
        if (file == null) {
            return SourceValue.createEmpty(context.engine());
        }

        LiveContentFiles content = context.site().getGeneration().files().content();
        List<FileDependency> reads = List.of(FileDependency.of(file, content));
        if (reads.get(0).version() == null) {
            return SourceValue.createEmpty(context.engine())
                    .withFileCheck(
                            new FileCheck(reads, content), hasParameters(key) ? null : "there is no file " + file);
        }
        try {
            return loadFile(file, key, reads, content);
        } catch (LoadException e) {
            // The cache would keep the previous value, which must not outlive the deletion of its file.
            if (previous != null && previous.current() instanceof FileCheck check && check.wasDeletedBefore(reads)) {
                return SourceValue.createEmpty(context.engine())
                        .withFileCheck(new FileCheck(reads, content), e.getMessage());
            }
            throw e;
        }
    }

    private SourceValue loadFile(String file, SourceKey key, List<FileDependency> reads, LiveContentFiles content) {
        if (csv != null) {
            try {
                return loadCsv(file, content, csv, key.paging()).withFileCheck(new FileCheck(reads, content), null);
            } catch (DiagnosticException e) {
                throw new LoadException(maskParameters(e.getDiagnostics().get(0).toString(), file));
            }
        }
        if (StringUtils.endsWithIgnoreCase(file, ".json")) {
            try {
                return SourceValue.of(loadJson(file, content), true).withFileCheck(new FileCheck(reads, content), null);
            } catch (IOException | IllegalArgumentException e) {
                throw new LoadException(maskParameters(file + ": " + e.getMessage(), file));
            }
        }
        LoadResult<XdmNode> loaded = context.getXmlCache().getDocument(file);
        String diagnostic = loaded.diagnostics().isEmpty()
                ? null
                : maskParameters(loaded.diagnostics().get(0).toString(), file);
        if (loaded.value() == null) {
            throw new LoadException(String.valueOf(diagnostic));
        }
        return SourceValue.of(loaded.getOrThrow(), true)
                .withFileCheck(new FileCheck(loaded.contentDependencies(), content), diagnostic);
    }

    /** Returns the errors in each existing file that the path template can match. */
    public List<Diagnostic> findProblems(Generation generation) throws IOException {
        LiveContentFiles content = generation.files().content();
        List<Diagnostic> diagnostics = new ArrayList<>();
        String glob = path.toGlob();
        for (String file : content.listFiles(glob, Integer.MAX_VALUE)) {
            if (csv != null) {
                try {
                    readCsvTable(file, content, csv);
                } catch (DiagnosticException e) {
                    diagnostics.addAll(e.getDiagnostics());
                }
            } else if (StringUtils.endsWithIgnoreCase(file, ".json")) {
                try {
                    loadJson(file, content);
                } catch (IOException | IllegalArgumentException | LoadException e) {
                    diagnostics.add(Diagnostic.inFile(file, String.valueOf(e.getMessage())));
                }
            } else if (!glob.endsWith("*") || TextFormats.hasDocumentExtension(file)) {
                // A trailing placeholder supplies the extension, so the glob also matches files that are not documents.
                diagnostics.addAll(generation.xmlCache().getDocument(file).diagnostics());
            }
        }
        return diagnostics;
    }

    /** Replaces the file name with its template, because errors must not contain parameter values. */
    private String maskParameters(String message, String file) {
        return message.replace(file, path.text());
    }

    /** The first of {@code reads} is the source's own file. */
    private record FileCheck(List<FileDependency> reads, LiveContentFiles content) implements BooleanSupplier {

        @Override
        public boolean getAsBoolean() {
            return FileDependency.allCurrent(reads, content);
        }

        boolean wasDeletedBefore(List<FileDependency> newReads) {
            FileVersion version = reads.get(0).version();
            return version != null && !version.hasSameLineage(newReads.get(0).version());
        }
    }

    private CsvTable readCsvTable(String file, LiveContentFiles content, CsvOptions options) {
        return CsvTableReader.readTable(
                file,
                new DependencyRecorder(content),
                options,
                context.limits().maxSize().toBytes());
    }

    private SourceValue loadCsv(
            String file, LiveContentFiles content, CsvOptions options, SourceKey.@Nullable Paging paging) {
        CsvTable table;
        try {
            table = HeapGuard.runTask(file, () -> readCsvTable(file, content, options));
        } catch (HeapExhaustedException e) {
            throw new DiagnosticException(Diagnostic.inFile(file, String.valueOf(e.getMessage())));
        }
        RowsDocumentBuilder document = new RowsDocumentBuilder(context.limits(), paging);
        document.acceptColumns(RowsDocumentBuilder.createTextColumns(table.columnNames()));
        table.rows().stream()
                .skip(document.getWindow().offset())
                .limit(document.getWindow().count())
                .forEach(row -> {
                    List<@Nullable String> values = new ArrayList<>();
                    for (int column = 0; column < table.columnNames().size(); column++) {
                        values.add(row.getCell(column).isEmpty() ? null : row.getCell(column));
                    }
                    document.acceptRow(values);
                });
        return document.build(context.engine());
    }

    private XdmNode loadJson(String file, LiveContentFiles content) throws IOException {
        long limit = context.limits().maxSize().toBytes();
        try (InputStream in = content.open(file)) {
            byte[] bytes = in.readNBytes((int) Math.min(limit + 1, Integer.MAX_VALUE));
            if (bytes.length > limit) {
                throw context.limits().createTooLargeException();
            }
            return context.json().convertBytes(bytes);
        }
    }
}
