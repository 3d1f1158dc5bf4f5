package dev.platen.web.connector;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.platen.diagnostics.RateLimitedLogger;
import dev.platen.memory.PeriodicTasks;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.coyote.AbstractProcessor;
import org.apache.tomcat.util.net.NioChannel;
import org.apache.tomcat.util.net.NioEndpoint.NioSocketWrapper;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.stereotype.Component;

/**
 * Closes the connections of slow clients that starve other requests (Slowloris protection). Tomcat's timeouts restart
 * with every byte, so a slow client could block a thread indefinitely. Polling the connections adds no work to a
 * request.
 *
 * <p>While requests are queued, slow clients retain at most 50% of the threads. While none is queued, a slow upload or
 * download is never closed. Only the thread of {@code scheduler} accesses {@code slowConnections}.
 */
@Component
@ConditionalOnWebApplication
final class SlowClientReaper implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(SlowClientReaper.class);
    private static final long POLL_INTERVAL_MILLIS = 100;

    private final TomcatConnectorCustomizer connector;
    private final Counter droppedCounter;
    private final RateLimitedLogger warningLogger = new RateLimitedLogger(log);
    private final ScheduledExecutorService scheduler;

    /**
     * Connections that blocked a thread at the last poll, oldest first. The channel is stored because Tomcat reuses a
     * connection's other objects.
     */
    private final Map<SocketWrapperBase<NioChannel>, SocketChannel> slowConnections = new LinkedHashMap<>();

    SlowClientReaper(TomcatConnectorCustomizer connector, MeterRegistry meters) {
        this.connector = connector;
        this.droppedCounter = meters.counter("platen.clients.dropped");
        meters.gauge("platen.clients.waiting", connector, TomcatConnectorCustomizer::getQueuedRequestCount);
        scheduler = PeriodicTasks.createDaemonExecutor("slow-clients-");
        Duration interval = Duration.ofMillis(POLL_INTERVAL_MILLIS);
        PeriodicTasks.scheduleWithFixedDelay(scheduler, this::reapSlowClients, interval, interval);
    }

    private void reapSlowClients() {
        slowConnections.keySet().removeIf(connection -> !blocksThread(connection));
        if (connector.getQueuedRequestCount() > 0) {
            // Close the newest, so that a long-running download survives a burst of slow clients.
            slowConnections.values().stream()
                    .skip(connector.getMaxThreads() / 2)
                    .forEach(channel -> closeConnection(
                            channel,
                            "slow clients blocked 50% of server.tomcat.threads.max=" + connector.getMaxThreads()));
        }
        connector.getProtocol().getConnections().forEach(this::inspectConnection);
    }

    private void inspectConnection(SocketWrapperBase<NioChannel> connection) {
        SocketChannel channel = connection.getSocket().getIOChannel();
        if (channel == null || connection.isClosed()) {
            return;
        }
        if (blocksThread(connection)) {
            slowConnections.putIfAbsent(connection, channel);
        } else if (hasHeaderTimeoutElapsed(connection)) {
            closeConnection(
                    channel,
                    "the request headers took longer than server.tomcat.connection-timeout="
                            + connector.getProtocol().getConnectionTimeout() + "ms");
        }
    }

    /** A thread holds the lock while it processes a connection, and sets interest ops when it blocks on the client. */
    private static boolean blocksThread(SocketWrapperBase<NioChannel> connection) {
        return !connection.isClosed()
                && connection.getLock().isLocked()
                && ((NioSocketWrapper) connection).interestOps() != 0;
    }

    /** A client with incomplete headers blocks no thread, but counts toward {@code server.tomcat.max-connections}. */
    private boolean hasHeaderTimeoutElapsed(SocketWrapperBase<NioChannel> connection) {
        if (!(connection.getCurrentProcessor() instanceof AbstractProcessor processor) || processor.isAsync()) {
            return false;
        }
        long startNanos = processor.getRequest().getStartTimeNanos();
        long timeoutNanos = MILLISECONDS.toNanos(connector.getProtocol().getConnectionTimeout());
        return startNanos != -1 && timeoutNanos > 0 && System.nanoTime() - startNanos > timeoutNanos;
    }

    /** Shuts down the socket only: Tomcat's {@code close} would recycle buffers that the blocked thread still uses. */
    private void closeConnection(SocketChannel channel, String reason) {
        try {
            if (!channel.socket().isOutputShutdown()) {
                channel.shutdownOutput().shutdownInput();
                droppedCounter.increment();
                warningLogger.logWarning("Closed a client connection: " + reason + ".");
            }
        } catch (IOException e) {
            log.debug("The connection was already closed", e);
        }
    }

    @Override
    public void close() {
        scheduler.shutdownNow();
    }
}
