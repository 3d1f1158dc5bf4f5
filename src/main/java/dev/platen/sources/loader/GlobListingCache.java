package dev.platen.sources.loader;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.platen.cache.LoadException;
import dev.platen.site.files.LiveContentFiles;
import dev.platen.xml.FileDependency;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Caches the files that match a glob, with their versions, so that one scan serves all pages of a source. */
final class GlobListingCache {

    private static final Duration SCAN_INTERVAL = Duration.ofMillis(200);

    private final FileGlob glob;
    private final SourceLoaderContext context;

    @GuardedBy("this")
    private @Nullable List<FileDependency> files;

    @GuardedBy("this")
    private long lastScanNanos;

    GlobListingCache(FileGlob glob, SourceLoaderContext context) {
        this.glob = glob;
        this.context = context;
    }

    FileGlob getGlob() {
        return glob;
    }

    synchronized List<FileDependency> scanFiles() {
        LiveContentFiles content = context.site().getGeneration().files().content();
        int limit = context.limits().maxRows();
        try {
            List<String> paths = glob.listFiles(content, Math.min(limit, Integer.MAX_VALUE - 1) + 1);
            if (paths.size() > limit) {
                throw context.limits().createTooManyException("files");
            }
            files = paths.stream().map(path -> FileDependency.of(path, content)).toList();
            lastScanNanos = System.nanoTime();
            return files;
        } catch (IOException e) {
            throw new LoadException(String.valueOf(e.getMessage()));
        }
    }

    synchronized boolean isUnchanged(List<FileDependency> previousListing) {
        try {
            boolean recent = files != null && System.nanoTime() - lastScanNanos < SCAN_INTERVAL.toNanos();
            return previousListing.equals(recent ? files : scanFiles());
        } catch (LoadException reportedByNextLoad) {
            return false;
        }
    }
}
