package dev.platen.search;

import dev.platen.xml.LoadResult;
import dev.platen.xml.SiteFiles;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The documents of one index. Only its indexer thread calls this. */
public interface DocumentCollection {

    /**
     * What is indexed of one document.
     *
     * @param columnValues null where a column has no value
     */
    record Content(String text, List<@Nullable String> columnValues) {}

    /** Returns the files against which the dependencies of a document are checked. */
    SiteFiles getFiles();

    List<String> listPaths() throws IOException;

    LoadResult<Content> readDocument(String path);
}
