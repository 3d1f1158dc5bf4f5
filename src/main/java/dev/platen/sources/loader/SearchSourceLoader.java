package dev.platen.sources.loader;

import static java.util.Objects.requireNonNullElse;

import dev.platen.cache.LoadException;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.memory.CacheAdmissionFilter;
import dev.platen.search.DocumentCollection;
import dev.platen.search.IndexDefinition;
import dev.platen.search.IndexStatus;
import dev.platen.search.SearchIndex;
import dev.platen.search.SearchIndexRegistry;
import dev.platen.search.SearchResult;
import dev.platen.site.Generation;
import dev.platen.site.PageInput;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.PlaceholderTemplate;
import dev.platen.xml.formats.XmlNames;
import dev.platen.xml.saxon.TreeWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.sf.saxon.s9api.Axis;
import net.sf.saxon.s9api.XPathExecutable;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;

/** {@code <search>}: a row for each document that matches a query, best first. */
public final class SearchSourceLoader implements SourceLoader {

    /** The number of rows of a source that is not paged. */
    private static final int UNPAGED_ROW_COUNT = 20;

    /** The approximate length of a row's XML, without its columns. */
    private static final int ROW_LENGTH = 450;

    private static final int MAX_COLUMN_WEIGHT = 100;

    /** A query that ranks more rows than this always runs on the source's bounded threads. */
    private static final int MAX_DIRECT_ROW_COUNT = 100;

    private final PlaceholderTemplate query;
    private final IndexDefinition definition;
    private final GlobDocumentCollection collection;
    private final SourceLoaderContext context;
    private final CacheAdmissionFilter admissionFilter = new CacheAdmissionFilter();

    private SearchSourceLoader(
            PlaceholderTemplate query, IndexDefinition definition, GlobDocumentCollection collection) {
        this.query = query;
        this.definition = definition;
        this.collection = collection;
        this.context = collection.context();
        admissionFilter.enableFiltering();
    }

    /**
     * Returns null after it has reported an error. Starts no indexing, since the refresh may be rejected.
     *
     * @param fileSettings identifies the settings of the site that change what is read from a file
     */
    public static @Nullable SearchSourceLoader read(
            DefinitionElement search, List<String> languages, String fileSettings, SourceLoaderContext context) {
        FileGlob glob = FileGlob.read(search);
        Map<String, DefinitionElement> columns = search.getChildrenByKey("column", "name");
        List<String> selection = new ArrayList<>(glob.patterns());
        selection.add(fileSettings);
        selection.add(describeXPath(search, "text"));
        List<Integer> weights = new ArrayList<>();
        columns.forEach((name, column) -> {
            if (name.equals("score") || name.equals("snippet")) {
                column.report("every row of a <search> has a <" + name + ">; give this column another name");
            }
            selection.add(describeXPath(column, "select"));
            weights.add(requireNonNullElse(column.getInteger("weight", 1, MAX_COLUMN_WEIGHT), 0));
        });
        ColumnSelectors selectors = ColumnSelectors.read(columns, context.engine());
        XPathExecutable text = ColumnSelectors.compileXPath(search, "text", "/", context.engine());
        if (text == null) {
            return null;
        }
        return new SearchSourceLoader(
                new PlaceholderTemplate(requireNonNullElse(search.getAttribute("query"), "")),
                new IndexDefinition(List.copyOf(selection), languages, List.copyOf(weights)),
                new GlobDocumentCollection(glob, text, selectors, List.copyOf(weights), context));
    }

    /** Returns the expression in {@code attribute} with the namespace bindings on which its meaning depends. */
    private static String describeXPath(DefinitionElement element, String attribute) {
        return element.getAttribute(attribute)
                + element.getNode().axisIterator(Axis.NAMESPACE).stream()
                        .map(XdmNode::toString)
                        .toList();
    }

    @Override
    public String getKind() {
        return "search";
    }

    @Override
    public List<String> getParameterNames() {
        return query.getNames();
    }

    public IndexDefinition getDefinition() {
        return definition;
    }

    public DocumentCollection getCollection() {
        return collection;
    }

    public IndexStatus getIndexStatus() {
        SearchIndex index = context.searchIndexes().findIndex(definition);
        return index == null ? IndexStatus.EMPTY : index.getStatus();
    }

    /** Most queries occur once, and cost less than a handoff to another thread and a cache entry. */
    @Override
    public boolean shouldBypassCache(SourceKey key) {
        return getOffset(key) + getRowCount(key) <= MAX_DIRECT_ROW_COUNT
                && getIndexStatus().complete()
                && !admissionFilter.admits(key);
    }

    @Override
    public SourceValue load(SourceKey key, @Nullable SourceValue previous) {
        SearchIndexRegistry indexes = context.searchIndexes();
        SearchIndex index =
                context.commandMode() ? indexes.openIndex(definition, collection) : indexes.findIndex(definition);
        if (index == null) {
            // A refresh is checking a candidate's page. It must not wait, and the index is opened once it is armed.
            return createValue(SearchResult.EMPTY, key, false, this)
                    .withFileCheck(() -> indexes.findIndex(definition) == null, null);
        }
        try {
            index.awaitFirstUpdate(context.commandMode());
            // Read before the search, so that a concurrent update causes a reload.
            Object version = index.getVersion();
            IndexStatus status = index.getStatus();
            String failure = status.failure();
            if (failure != null && !status.complete()) {
                throw new LoadException(failure);
            }
            SearchResult result = index.search(query.expand(key::getText), getOffset(key), getRowCount(key));
            String warning = failure != null || status.diagnostics().isEmpty()
                    ? failure
                    : status.diagnostics().get(0).toString();
            return createValue(result, key, status.complete(), version)
                    .withFileCheck(() -> version.equals(index.getVersion()), warning);
        } catch (IOException e) {
            throw new LoadException("the search index cannot be read: " + e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LoadException("interrupted while waiting for the search index");
        }
    }

    private int getOffset(SourceKey key) {
        SourceKey.Paging paging = key.paging();
        return paging == null
                ? 0
                : (int) Math.min(paging.getOffset(), context.limits().maxRows());
    }

    private int getRowCount(SourceKey key) {
        SourceKey.Paging paging = key.paging();
        return Math.min(
                paging == null ? UNPAGED_ROW_COUNT : paging.size(),
                context.limits().maxRows() - getOffset(key));
    }

    /** The query and {@code indexVersion} determine the rows, so they replace a digest of the document. */
    private SourceValue createValue(SearchResult result, SourceKey key, boolean complete, Object indexVersion) {
        long textLength = result.hits().stream()
                .flatMap(hit -> hit.columnValues().stream())
                .mapToLong(value -> value == null ? 0 : value.length())
                .sum();
        if (textLength > context.limits().maxSize().toBytes()) {
            throw context.limits().createTooLargeException();
        }
        return SourceValue.of(
                new PageInput(buildDocument(result, key, complete), List.of(this, key, indexVersion)),
                textLength + (long) result.hits().size() * ROW_LENGTH,
                // An incomplete index does not show that there is no match.
                !result.hits().isEmpty() || !complete);
    }

    private XdmNode buildDocument(SearchResult result, SourceKey key, boolean complete) {
        TreeWriter tree = context.engine().createTreeWriter().startElement("rows");
        tree.addAttribute("total", Long.toString(result.totalCount()));
        if (!complete) {
            tree.addAttribute("indexing", "true");
        }
        SourceKey.Paging paging = key.paging();
        if (paging != null) {
            boolean hasNextPage = getOffset(key) + getRowCount(key)
                    < Math.min(result.totalCount(), context.limits().maxRows());
            RowsDocumentBuilder.writePagingAttributes(paging, hasNextPage, tree);
        }
        List<String> columnNames = collection.columns().getNames();
        for (SearchResult.Hit hit : result.hits()) {
            RowsDocumentBuilder.startRow(
                    collection.glob().createRowAttributes(hit.path()), columnNames, hit.columnValues(), tree);
            String score = BigDecimal.valueOf(hit.score())
                    .setScale(4, RoundingMode.HALF_UP)
                    .toPlainString();
            tree.startElement("score").addText(score).endElement();
            writeSnippet(hit.snippet(), tree);
            tree.endElement();
        }
        return tree.endElement().finish();
    }

    private static void writeSnippet(List<SearchResult.Fragment> fragments, TreeWriter tree) {
        tree.startElement("snippet");
        for (SearchResult.Fragment fragment : fragments) {
            String text = XmlNames.replaceInvalidCharacters(fragment.text());
            if (fragment.marked()) {
                tree.startElement("mark").addText(text).endElement();
            } else {
                tree.addText(text);
            }
        }
        tree.endElement();
    }

    /** Reads every document without indexing it, and returns the errors. */
    public List<Diagnostic> findProblems(Generation generation) throws IOException {
        return collection.glob().listFiles(generation.files().content(), Integer.MAX_VALUE).stream()
                .flatMap(path -> collection.readDocument(path, generation.xmlCache()).diagnostics().stream())
                .toList();
    }
}
