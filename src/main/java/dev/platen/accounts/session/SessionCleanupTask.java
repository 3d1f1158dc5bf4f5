package dev.platen.accounts.session;

import dev.platen.accounts.credentials.LoginRateLimiter;
import dev.platen.memory.PeriodicTasks;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Deletes expired sessions and rate limit windows. Both are ignored once expired, so this only frees space. */
public final class SessionCleanupTask implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(SessionCleanupTask.class);

    private final SessionStore sessions;
    private final LoginRateLimiter rateLimiter;
    private final ScheduledThreadPoolExecutor scheduler;

    public SessionCleanupTask(SessionStore sessions, LoginRateLimiter rateLimiter) {
        this.sessions = sessions;
        this.rateLimiter = rateLimiter;
        CustomizableThreadFactory threadFactory = new CustomizableThreadFactory("platen-session-cleanup-");
        threadFactory.setDaemon(true);
        this.scheduler = new ScheduledThreadPoolExecutor(1, threadFactory);
        PeriodicTasks.scheduleWithFixedDelay(
                scheduler, this::deleteExpiredRows, Duration.ofMinutes(1), Duration.ofMinutes(5));
    }

    public void deleteExpiredRows() {
        try {
            sessions.deleteExpiredSessions();
            rateLimiter.deleteExpiredWindows();
        } catch (DataAccessException e) {
            log.debug("Failed to delete expired sessions and rate limit windows; the next run retries", e);
        }
    }

    @Override
    public void close() {
        scheduler.shutdown();
    }
}
