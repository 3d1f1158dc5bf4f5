package dev.platen.sources.loader;

import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.DefaultHttpRequestRetryStrategy;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** Owns the HTTP client for upstream services, and creates it on first use. Thread-safe. */
public final class UpstreamClient implements AutoCloseable {

    static final int MAX_REDIRECTS = 5;

    private static final int MAX_HEADER_LINE_LENGTH = 64 * 1024;
    private static final int MAX_HEADER_COUNT = 256;

    private final DnsResolver resolver;
    private @Nullable CloseableHttpClient client;

    public UpstreamClient() {
        this(SystemDefaultDnsResolver.INSTANCE);
    }

    UpstreamClient(DnsResolver resolver) {
        this.resolver = resolver;
    }

    public synchronized CloseableHttpClient getClient() {
        if (client == null) {
            client = createClient();
        }
        return client;
    }

    /** The system properties are the JVM's proxy, trust store and key store settings. */
    private CloseableHttpClient createClient() {
        Http1Config headerLimits = Http1Config.custom()
                .setMaxLineLength(MAX_HEADER_LINE_LENGTH)
                .setMaxHeaderCount(MAX_HEADER_COUNT)
                .build();
        return HttpClients.custom()
                .useSystemProperties()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .useSystemProperties()
                        .setDnsResolver(resolver)
                        // Callers cancel a request at their own timeout, which may exceed the default of 3 minutes.
                        .setDefaultSocketConfig(SocketConfig.custom()
                                .setSoTimeout(Timeout.DISABLED)
                                .build())
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .http1Config(headerLimits)
                                .build())
                        // Callers bound their own concurrency. With a shared limit, a slow one would block the others.
                        .setMaxConnTotal(Integer.MAX_VALUE)
                        .setMaxConnPerRoute(Integer.MAX_VALUE)
                        .build())
                .evictIdleConnections(TimeValue.ofMinutes(1))
                // A cookie set in the response for one user would be sent in the request for the next.
                .disableCookieManagement()
                // Otherwise a connection that sent a client certificate stays in the pool and is never reused.
                .disableConnectionState()
                .setDefaultRequestConfig(RequestConfig.custom()
                        .setAuthenticationEnabled(false)
                        // Some proxies reject the "Upgrade: TLS/1.2" header with 403.
                        .setProtocolUpgradeEnabled(false)
                        .setMaxRedirects(MAX_REDIRECTS)
                        .build())
                .setRedirectStrategy(new SameOriginRedirectStrategy())
                .setRetryStrategy(new IoErrorRetryStrategy())
                .setUserAgent("Platen")
                .build();
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.close(CloseMode.IMMEDIATE);
        }
    }

    /**
     * Retries an idempotent request once after an I/O error, since the upstream may have closed a pooled connection.
     * The superclass would also sleep and retry after 429 and 503.
     */
    private static final class IoErrorRetryStrategy extends DefaultHttpRequestRetryStrategy {

        @Override
        public boolean retryRequest(HttpResponse response, int executionCount, HttpContext context) {
            return false;
        }
    }
}
