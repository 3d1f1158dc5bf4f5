package dev.platen.web.connector;

import dev.platen.memory.HeapBudget;
import dev.platen.render.pool.RequestThreadPoolStats;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;

/** Fits the page port's connection limit and write buffers to the heap, and reports the state of its thread pool. */
@Component
@ConditionalOnWebApplication
final class TomcatConnectorCustomizer
        implements WebServerFactoryCustomizer<TomcatServletWebServerFactory>, RequestThreadPoolStats {

    /** A connection with a request in flight uses up to 50% of this for buffers, at the default write buffer size. */
    private static final DataSize HEAP_PER_CONNECTION = DataSize.ofKilobytes(128);

    /** Tomcat's default, which {@link #HEAP_PER_CONNECTION} covers. */
    private static final int MIN_WRITE_BUFFER_BYTES = 8 * 1024;

    private static final int MAX_WRITE_BUFFER_BYTES = 64 * 1024;

    private final boolean maxConnectionsConfigured;

    /** A placeholder without connections until Tomcat is created. */
    private volatile InspectableHttp11Protocol protocol = new InspectableHttp11Protocol();

    TomcatConnectorCustomizer(Environment environment) {
        maxConnectionsConfigured = environment.containsProperty("server.tomcat.max-connections");
    }

    @Override
    public void customize(TomcatServletWebServerFactory tomcat) {
        tomcat.setProtocol(InspectableHttp11Protocol.class.getName());
        tomcat.addConnectorCustomizers(connector -> {
            protocol = (InspectableHttp11Protocol) connector.getProtocolHandler();
            if (!maxConnectionsConfigured) {
                long heapConnectionLimit = Runtime.getRuntime().maxMemory() / HEAP_PER_CONNECTION.toBytes();
                protocol.setMaxConnections((int) Math.min(protocol.getMaxConnections(), heapConnectionLimit));
            }
            int writeBufferBytes =
                    computeWriteBufferBytes(HeapBudget.SOCKET_WRITE_BUFFERS.getBytes(), protocol.getMaxConnections());
            connector.setProperty("socket.appWriteBufSize", Integer.toString(writeBufferBytes));
        });
    }

    /**
     * Divides {@code budgetBytes} among {@code maxConnections} (-1 for no limit). Tomcat makes one system call per full
     * buffer, so a larger buffer sends a page with fewer calls.
     */
    static int computeWriteBufferBytes(long budgetBytes, int maxConnections) {
        long bytesPerConnection = maxConnections > 0 ? budgetBytes / maxConnections : 0;
        return (int) Math.max(MIN_WRITE_BUFFER_BYTES, Math.min(bytesPerConnection, MAX_WRITE_BUFFER_BYTES));
    }

    InspectableHttp11Protocol getProtocol() {
        return protocol;
    }

    /** Returns {@link Integer#MAX_VALUE} for virtual threads, which are unbounded. */
    @Override
    public int getMaxThreads() {
        return protocol.getExecutor() instanceof ThreadPoolExecutor threadPool
                ? threadPool.getMaximumPoolSize()
                : Integer.MAX_VALUE;
    }

    @Override
    public int getQueuedRequestCount() {
        return protocol.getExecutor() instanceof ThreadPoolExecutor threadPool
                ? Math.max(0, threadPool.getSubmittedCount() - threadPool.getMaximumPoolSize())
                : 0;
    }
}
