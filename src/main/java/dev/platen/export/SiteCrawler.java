package dev.platen.export;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A breadth-first crawl from the seed paths. Each batch is rendered in parallel but processed in order on the calling
 * thread, so the files and the report are deterministic.
 */
final class SiteCrawler {

    private static final int BATCH_SIZE = 32;

    private final StaticPageGenerator pageGenerator;
    private final OutputDirectory outputDirectory;
    private final ExportReport report;
    private final int maxLinked;

    private final Set<String> visitedPaths = new HashSet<>();
    private final ResultDocumentPaths resultDocuments;
    private final Deque<String> queue = new ArrayDeque<>();
    private final Map<String, String> originsByFile = new HashMap<>();
    private final Map<String, String> firstReferrers = new HashMap<>();
    private final Map<String, String> rejections = new HashMap<>();
    private int linkedCount;

    SiteCrawler(
            StaticPageGenerator pageGenerator, OutputDirectory outputDirectory, ExportReport report, int maxLinked) {
        this.pageGenerator = pageGenerator;
        this.resultDocuments = new ResultDocumentPaths(pageGenerator.offlineRenderer());
        this.outputDirectory = outputDirectory;
        this.report = report;
        this.maxLinked = maxLinked;
    }

    /** {@code seedUrls} are decoded paths relative to the context path. */
    void crawl(Collection<String> seedUrls, ProgressBar progress) throws IOException {
        seedUrls.stream().filter(visitedPaths::add).forEach(queue::add);
        while (!queue.isEmpty()) {
            List<String> paths = takeBatch();
            List<ExportResult> results =
                    paths.parallelStream().map(pageGenerator::exportPath).toList();
            for (int i = 0; i < paths.size(); i++) {
                processResult(paths.get(i), results.get(i));
            }
            progress.showProgress(visitedPaths.size() - queue.size(), visitedPaths.size());
        }
        rejections.forEach((path, reason) -> {
            String referrer = firstReferrers.get(path);
            if (referrer == null) {
                report.addSkipped(path, reason);
            } else {
                report.addBrokenLink(path, reason, referrer);
            }
        });
    }

    /** The result documents of one transformation come next, so that they are exported while it is cached. */
    private List<String> takeBatch() {
        List<String> paths = new ArrayList<>();
        while (paths.size() < BATCH_SIZE && !queue.isEmpty()) {
            String path = queue.remove();
            paths.add(path);
            List<String> siblingPaths = resultDocuments.listSiblingPaths(path);
            for (int i = siblingPaths.size() - 1; i >= 0; i--) {
                if (visitedPaths.add(siblingPaths.get(i))) {
                    queue.addFirst(siblingPaths.get(i));
                }
            }
        }
        return paths;
    }

    private void processResult(String path, ExportResult result) throws IOException {
        if (result instanceof ExportResult.Written written) {
            writeFile(path, written);
        } else if (result instanceof ExportResult.Alias other) {
            followLink(other.path(), firstReferrers.getOrDefault(path, path));
        } else if (result instanceof ExportResult.Skipped skipped) {
            report.addSkipped(path, skipped.reason());
        } else if (result instanceof ExportResult.Rejected rejected) {
            rejections.put(path, rejected.reason());
        } else if (result instanceof ExportResult.Failed failed) {
            failed.diagnostics().forEach(report::addFailure);
        }
    }

    private void writeFile(String path, ExportResult.Written result) throws IOException {
        String existingOrigin = originsByFile.putIfAbsent(result.file(), result.origin());
        if (existingOrigin != null) {
            if (!existingOrigin.equals(result.origin())) {
                report.addSkipped(
                        path,
                        "comes from %s, but %s holds %s.".formatted(result.origin(), result.file(), existingOrigin));
            }
            return;
        }
        String conflict = outputDirectory.writeFile(result.file(), result.bytes());
        if (conflict != null) {
            report.addFailure(result.file() + " was not written: " + conflict);
        }
        result.notes().forEach(report::addNote);
        result.links().forEach(link -> followLink(link, path));
    }

    private void followLink(String path, String referrer) {
        firstReferrers.putIfAbsent(path, referrer);
        if (visitedPaths.contains(path)) {
            return;
        }
        if (linkedCount++ < maxLinked) {
            visitedPaths.add(path);
            queue.add(path);
        } else if (linkedCount == maxLinked + 1) {
            report.addFailure(
                    "Links lead to more than %d further URLs, such as %s from %s. If they come to an end, raise --max-linked."
                            .formatted(maxLinked, path, referrer));
        }
    }
}
