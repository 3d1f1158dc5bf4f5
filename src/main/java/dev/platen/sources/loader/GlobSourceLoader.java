package dev.platen.sources.loader;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.site.Generation;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.files.LiveContentFiles;
import dev.platen.sources.sql.ResultColumn;
import dev.platen.xml.FileDependency;
import dev.platen.xml.LoadResult;
import dev.platen.xml.SharedXmlCache;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.streams.Steps;
import org.jspecify.annotations.Nullable;

/**
 * {@code <files>}: a row for each document that matches a glob. A file that has never parsed is omitted and reported,
 * so that one invalid file does not fail the source.
 *
 * @param order the index of the sort column, or -1 to sort by path
 * @param rowCache by path, so that another page or one edit does not parse every file again
 */
public record GlobSourceLoader(
        GlobListingCache listing,
        ColumnSelectors selectors,
        int order,
        boolean descending,
        Cache<String, LoadResult<Row>> rowCache,
        SourceLoaderContext context)
        implements SourceLoader {

    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?");

    /** NULL first, then numbers by value, then strings. */
    private static final Comparator<String> CELL_ORDER = Comparator.nullsFirst(Comparator.comparing(
                    (String cell) -> NUMBER.matcher(cell).matches() ? new BigDecimal(cell) : null,
                    Comparator.nullsLast(Comparator.<BigDecimal>naturalOrder()))
            .thenComparing(String.CASE_INSENSITIVE_ORDER));

    record Row(String path, List<@Nullable String> values) {}

    public static GlobSourceLoader read(DefinitionElement files, SourceLoaderContext context) {
        FileGlob glob = FileGlob.read(files);
        Map<String, DefinitionElement> columns = files.getChildrenByKey("column", "name");
        ColumnSelectors selectors = ColumnSelectors.read(columns, context.engine());
        String order = files.getAttribute("order-by");
        if (order != null && !columns.containsKey(order)) {
            files.report(
                    "order-by names no <column>: \"" + order + "\"" + NameSuggester.suggest(order, columns.keySet()));
        }
        return new GlobSourceLoader(
                new GlobListingCache(glob, context),
                selectors,
                order == null ? -1 : selectors.getNames().indexOf(order),
                files.getBoolean("descending", false),
                Caffeine.newBuilder()
                        .executor(Runnable::run)
                        .maximumSize(context.limits().maxRows())
                        .softValues()
                        .build(),
                context);
    }

    @Override
    public String getKind() {
        return "files";
    }

    @Override
    public List<String> getParameterNames() {
        return List.of();
    }

    public List<ResultColumn> getColumns() {
        return selectors.getColumns();
    }

    /** Returns the column values of a {@code <row>} that this loader produced. */
    public List<@Nullable String> getRowValues(XdmNode row) {
        List<@Nullable String> values = new ArrayList<>();
        selectors
                .getNames()
                .forEach(name -> values.add(
                        row.select(Steps.child(name)).asOptionalString().orElse(null)));
        return values;
    }

    @Override
    public SourceValue load(SourceKey key, @Nullable SourceValue previous) {
        if (previous != null && previous.isCurrent()) {
            // No file changed, so this is a scheduled or manual reload, and a column may depend on the time.
            rowCache.invalidateAll();
        }
        List<FileDependency> files = listing.scanFiles();
        List<FileDependency> entities = new ArrayList<>();
        List<Diagnostic> diagnostics = new ArrayList<>();
        List<Row> rows = new ArrayList<>();
        for (FileDependency file : files) {
            LoadResult<Row> loaded = getRow(file.path(), context.getXmlCache());
            loaded.contentDependencies().stream().skip(1).forEach(entities::add);
            diagnostics.addAll(loaded.diagnostics());
            if (loaded.value() != null) {
                rows.add(loaded.getOrThrow());
            }
        }
        LiveContentFiles content = context.site().getGeneration().files().content();
        return buildValue(rows, key)
                .withFileCheck(
                        () -> listing.isUnchanged(files) && FileDependency.allCurrent(entities, content),
                        diagnostics.isEmpty() ? null : diagnostics.get(0).toString());
    }

    public List<Diagnostic> findProblems(Generation generation) throws IOException {
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (String path : listing.getGlob().listFiles(generation.files().content(), Integer.MAX_VALUE)) {
            diagnostics.addAll(readRow(path, generation.xmlCache()).diagnostics());
        }
        return diagnostics;
    }

    private LoadResult<Row> getRow(String path, SharedXmlCache xmlCache) {
        LoadResult<Row> row = rowCache.getIfPresent(path);
        if (row == null
                || !row.diagnostics().isEmpty()
                || !FileDependency.allCurrent(row.dependencies(), xmlCache.getFiles())) {
            row = readRow(path, xmlCache);
            rowCache.put(path, row);
        }
        return row;
    }

    private LoadResult<Row> readRow(String path, SharedXmlCache xmlCache) {
        LoadResult<XdmNode> loaded = xmlCache.getDocument(path);
        List<Diagnostic> diagnostics = new ArrayList<>(loaded.diagnostics());
        Row row = null;
        try {
            row = loaded.value() == null ? null : new Row(path, selectors.selectValues(loaded.getOrThrow()));
        } catch (SaxonApiException e) {
            diagnostics.add(Diagnostic.inFile(path, "a column cannot be selected: " + e.getMessage()));
        }
        return new LoadResult<>(row, diagnostics, loaded.dependencies());
    }

    private SourceValue buildValue(List<Row> rows, SourceKey key) {
        if (order >= 0) {
            rows.sort((a, b) ->
                    CELL_ORDER.compare(a.values().get(order), b.values().get(order)));
        }
        if (descending) {
            Collections.reverse(rows);
        }
        RowsDocumentBuilder document = new RowsDocumentBuilder(context.limits(), key.paging());
        document.acceptColumns(getColumns());
        rows.stream()
                .skip(document.getWindow().offset())
                .limit(document.getWindow().count())
                .forEach(row -> document.addRow(listing.getGlob().createRowAttributes(row.path()), row.values()));
        return document.build(context.engine());
    }
}
