package dev.platen.web.dev;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.PeriodicTasks;
import dev.platen.refresh.RefreshService;
import dev.platen.site.RefreshCause;
import dev.platen.site.SiteDirectory;
import dev.platen.site.files.LiveContentFiles;
import dev.platen.sources.SourceService;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Refreshes the site when a file is saved. It polls, because mounted volumes often deliver no file events. It debounces
 * by applying only a checksum seen in two consecutive polls, because editors save in several steps. Only the thread of
 * {@code poller} writes the fields.
 */
final class SiteDirectoryWatcher implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(SiteDirectoryWatcher.class);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(150);

    private final SiteDirectory directory;
    private final LiveContentFiles content;
    private final RefreshService refreshService;
    private final ObjectProvider<SourceService> sources;
    private final ScheduledThreadPoolExecutor poller = new ScheduledThreadPoolExecutor(
            1, new CustomizableThreadFactory("save-watcher-"), new ThreadPoolExecutor.DiscardPolicy());

    private long nextPollNanos = System.nanoTime();
    private DirectoryChecksum lastSeen;
    private volatile DirectoryChecksum lastApplied;

    /** Computes the first checksum before the site is loaded, so that no save is missed. */
    SiteDirectoryWatcher(
            SiteDirectory directory,
            LiveContentFiles content,
            RefreshService refreshService,
            ObjectProvider<SourceService> sources) {
        this.directory = directory;
        this.content = content;
        this.refreshService = refreshService;
        this.sources = sources;
        this.lastSeen = DirectoryChecksum.of(directory);
        this.lastApplied = lastSeen;
    }

    /** Returns a token that changes after every applied save and every refresh, whatever triggered it. */
    String getVersion() {
        return Integer.toHexString(
                Objects.hash(lastApplied, refreshService.getLastArmed(), refreshService.getLastRejection()));
    }

    @EventListener(ApplicationReadyEvent.class)
    void start() {
        log.info("Dev mode: a saved file refreshes the site, and pages show errors with their source");
        PeriodicTasks.scheduleWithFixedDelay(poller, this::pollDirectory, Duration.ZERO, POLL_INTERVAL);
    }

    private void pollDirectory() {
        long startNanos = System.nanoTime();
        if (startNanos - nextPollNanos < 0) {
            return;
        }
        DirectoryChecksum checksum = DirectoryChecksum.of(directory);
        // Limits scanning to 25% of one core, whatever the size of the directory.
        nextPollNanos = startNanos + 4 * (System.nanoTime() - startNanos);
        if (checksum.equals(lastSeen) && !checksum.equals(lastApplied)) {
            applyChange(checksum);
        }
        lastSeen = checksum;
    }

    private void applyChange(DirectoryChecksum checksum) {
        content.invalidateVersions();
        sources.ifAvailable(SourceService::invalidateFileSources);
        // New content can resolve a rejected refresh, for example by adding a missing stylesheet to public/.
        if (checksum.application() != lastApplied.application()
                || !refreshService.getCurrentDiagnostics().isEmpty()) {
            try {
                refreshService.refresh(RefreshCause.SAVE);
            } catch (DiagnosticException logged) {
                // RefreshService has logged it, and the overlay shows it.
            } catch (RuntimeException | Error e) {
                log.error("The refresh after a save failed", e);
            }
        }
        lastApplied = checksum;
    }

    /** Does not interrupt the poller, because a refresh may be running a database statement. */
    @Override
    public void close() {
        poller.shutdown();
    }
}
