package dev.platen.render;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.platen.xml.saxon.ResultDocumentCollector;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;

/**
 * The result documents of one transformation. Immutable.
 *
 * @param pages by name
 * @param readsUser whether a stylesheet declares a parameter whose value depends on the user
 */
record ResultDocumentSet(SortedMap<String, RenderedPage> pages, boolean readsUser) {

    private static final int PAGE_OVERHEAD_BYTES = 512;
    private static final int MAX_PROLOG_BYTES = 1024;
    private static final Pattern EMPTY_RESULT =
            Pattern.compile("(?:\\xEF\\xBB\\xBF)?(?:\\s++|<\\?xml[^>]*+>|<!DOCTYPE[^>]*+>)*+");

    /** A {@code principal} result that is not empty gets the name {@code indexName}, unless a result document has it. */
    static ResultDocumentSet of(
            RenderedPage principal, ResultDocumentCollector collector, String indexName, boolean readsUser) {
        SortedMap<String, RenderedPage> pages = new TreeMap<>();
        byte[] body = principal.getBody();
        if (body.length > MAX_PROLOG_BYTES
                || !EMPTY_RESULT.matcher(new String(body, ISO_8859_1)).matches()) {
            pages.put(indexName, principal);
        }
        collector.getOutputs().forEach((outputName, output) -> {
            String name = outputName.isEmpty() ? indexName : outputName;
            pages.put(name, principal.withBody(selectMediaType(name, output), output.body()));
        });
        return new ResultDocumentSet(pages, readsUser);
    }

    /** Without a {@code media-type}, the name's extension decides, as on a static host. */
    private static String selectMediaType(String name, ResultDocumentCollector.Output output) {
        MediaType type = output.declaresMediaType()
                ? null
                : MediaTypeFactory.getMediaType(name).orElse(null);
        return type == null
                ? output.mediaType()
                : type + output.mediaType().substring(output.mediaType().lastIndexOf(';'));
    }

    /** Adds 33% to each body for its compressed copy. */
    long estimateBytes() {
        return pages.values().stream()
                .mapToLong(page -> PAGE_OVERHEAD_BYTES + page.getBody().length / 3L * 4)
                .sum();
    }
}
