package dev.platen.refresh;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.PeriodicTasks;
import dev.platen.site.RefreshCause;
import dev.platen.site.SiteDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Refreshes when {@code refresh.trigger} is touched. It polls, since mounted volumes often send no events. */
@Component
@ConditionalOnWebApplication
class TriggerFileWatcher implements AutoCloseable {

    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    /** Includes the file key, since a deployment that swaps the root may bring another file with the same timestamp. */
    private record FileStamp(
            FileTime lastModifiedTime, long size, @Nullable Object fileKey) {}

    private final Path file;
    private final RefreshService refreshService;
    private final ScheduledThreadPoolExecutor poller =
            new ScheduledThreadPoolExecutor(1, new CustomizableThreadFactory("refresh-trigger-"));

    /** Written before the first load, then confined to the poller's thread. */
    private @Nullable FileStamp lastStamp;

    TriggerFileWatcher(SiteDirectory directory, RefreshService refreshService) {
        this.file = directory.path().resolve("refresh.trigger");
        this.refreshService = refreshService;
        this.lastStamp = readFileStamp();
    }

    @EventListener(ApplicationReadyEvent.class)
    void startPolling() {
        PeriodicTasks.scheduleWithFixedDelay(poller, this::poll, POLL_INTERVAL, POLL_INTERVAL);
    }

    private void poll() {
        FileStamp stamp = readFileStamp();
        if (stamp == null || stamp.equals(lastStamp)) {
            return;
        }
        lastStamp = stamp;
        try {
            refreshService.refresh(RefreshCause.TRIGGER);
        } catch (DiagnosticException logged) {
            // RefreshService has logged the errors, and the endpoint reports them.
        }
    }

    private @Nullable FileStamp readFileStamp() {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return new FileStamp(attributes.lastModifiedTime(), attributes.size(), attributes.fileKey());
        } catch (IOException absent) {
            return null;
        }
    }

    /** Does not interrupt: a refresh may be inside the database. */
    @Override
    public void close() {
        poller.shutdown();
    }
}
