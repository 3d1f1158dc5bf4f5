package dev.platen.sources.loader;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.memory.HeapExhaustedException;
import dev.platen.memory.HeapGuard;
import dev.platen.search.DocumentCollection;
import dev.platen.search.TextExtractor;
import dev.platen.xml.FileDependency;
import dev.platen.xml.LoadResult;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.SiteFiles;
import java.io.IOException;
import java.util.List;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XPathExecutable;
import net.sf.saxon.s9api.XdmNode;

/** The documents of a {@code <search>}, with the text and the columns that it selects from each. */
record GlobDocumentCollection(
        FileGlob glob,
        XPathExecutable text,
        ColumnSelectors columns,
        List<Integer> columnWeights,
        SourceLoaderContext context)
        implements DocumentCollection {

    @Override
    public SiteFiles getFiles() {
        return context.site().getGeneration().files();
    }

    @Override
    public List<String> listPaths() throws IOException {
        return glob.listFiles(context.site().getGeneration().files().content(), Integer.MAX_VALUE);
    }

    @Override
    public LoadResult<Content> readDocument(String path) {
        return readDocument(path, context.getXmlCache());
    }

    LoadResult<Content> readDocument(String path, SharedXmlCache xmlCache) {
        try {
            return HeapGuard.runTask(path, () -> selectContent(path, xmlCache.parseUncached(path)));
        } catch (HeapExhaustedException e) {
            return createFailure(
                    path, String.valueOf(e.getMessage()), List.of(FileDependency.of(path, xmlCache.getFiles())));
        }
    }

    private LoadResult<Content> selectContent(String path, LoadResult<XdmNode> parsed) {
        XdmNode document = parsed.value();
        if (document == null) {
            return new LoadResult<>(null, parsed.diagnostics(), parsed.dependencies());
        }
        try {
            Content content = new Content(
                    TextExtractor.extractText(ColumnSelectors.evaluateXPath(text, document)),
                    columns.selectValues(document, columnIndex -> columnWeights.get(columnIndex) > 0));
            return new LoadResult<>(content, List.of(), parsed.dependencies());
        } catch (SaxonApiException | RuntimeException | StackOverflowError e) {
            return createFailure(
                    path, "the text or a column cannot be selected: " + e.getMessage(), parsed.dependencies());
        }
    }

    private static LoadResult<Content> createFailure(String path, String message, List<FileDependency> dependencies) {
        return new LoadResult<>(null, List.of(Diagnostic.inFile(path, message)), dependencies);
    }
}
