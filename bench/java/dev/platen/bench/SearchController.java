package dev.platen.bench;

import static java.util.Objects.requireNonNull;

import dev.platen.search.IndexDefinition;
import dev.platen.search.LuceneIndex;
import dev.platen.search.SearchResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Profile;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.HtmlUtils;
import org.w3c.dom.Document;
import org.xml.sax.SAXException;

/**
 * The upper bound for a search page: runs the query on a Lucene index with Platen's layout, and concatenates the HTML.
 * It has no source cache, stylesheet or file polling.
 */
@RestController
@Profile("search")
class SearchController {

    private static final IndexDefinition DEFINITION = new IndexDefinition(List.of(), List.of("en"), List.of(3));
    private static final int PAGE_SIZE = 10;

    /** By the name of the indexed directory. */
    private final Map<String, LuceneIndex> indexes = new HashMap<>();

    SearchController(@Value("${directories}") List<String> directories)
            throws IOException, ParserConfigurationException, SAXException {
        DocumentBuilder parser = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
        for (String name : directories) {
            Path directory = Path.of(name);
            LuceneIndex index = new LuceneIndex(DEFINITION, Path.of("."));
            try (Stream<Path> files = Files.walk(directory).filter(Files::isRegularFile)) {
                for (Path file : files.sorted().toList()) {
                    Document document = parser.parse(file.toFile());
                    index.putDocument(
                            directory.relativize(file).toString(),
                            getElementText(document, "body"),
                            List.of(getElementText(document, "title")));
                }
            }
            index.publishChanges();
            indexes.put(directory.getFileName().toString(), index);
        }
    }

    private static String getElementText(Document document, String name) {
        return document.getElementsByTagName(name).item(0).getTextContent();
    }

    @GetMapping(path = "/{name}", produces = MediaType.TEXT_HTML_VALUE + ";charset=UTF-8")
    String search(@PathVariable String name, @RequestParam String q) throws IOException {
        SearchResult result = requireNonNull(indexes.get(name)).search(q, 0, PAGE_SIZE);
        StringBuilder html = new StringBuilder("<ol data-total=\"" + result.totalCount() + "\">");
        for (SearchResult.Hit hit : result.hits()) {
            html.append("<li><a href=\"")
                    .append(escapeHtml(StringUtils.stripFilenameExtension(hit.path())))
                    .append("\">")
                    .append(escapeHtml(requireNonNull(hit.columnValues().get(0))))
                    .append("</a><p>");
            for (SearchResult.Fragment fragment : hit.snippet()) {
                String text = escapeHtml(fragment.text());
                html.append(fragment.marked() ? "<mark>" + text + "</mark>" : text);
            }
            html.append("</p></li>");
        }
        return html.append("</ol>").toString();
    }

    private static String escapeHtml(String text) {
        return HtmlUtils.htmlEscape(text, "UTF-8");
    }
}
