package dev.platen.sources.loader;

import dev.platen.cache.LoadException;
import dev.platen.sources.SourceProperties;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.client5.http.RedirectException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpHeaders;

/** Executes the GET requests of one load, which share one timeout and one size limit. Not thread-safe. */
final class HttpFetcher {

    private final UpstreamClient client;
    private final Map<String, String> requestHeaders;
    private final Duration timeout;
    private final SourceProperties limits;
    private final long startNanos = System.nanoTime();
    private int remainingBytes;

    HttpFetcher(UpstreamClient client, Map<String, String> requestHeaders, Duration timeout, SourceProperties limits) {
        this.client = client;
        this.requestHeaders = requestHeaders;
        this.timeout = timeout;
        this.limits = limits;
        this.remainingBytes = (int) Math.min(limits.maxSize().toBytes(), Integer.MAX_VALUE - 1);
    }

    /** Throws a {@link LoadException} without the client's own message, which may contain the URL. */
    UpstreamResponse fetchResponse(URI url) {
        HttpGet request = new HttpGet(url);
        requestHeaders.forEach(request::setHeader);
        HttpClientContext exchange = HttpClientContext.create();
        // The client's timeouts apply to each read, so they do not bound a response that arrives slowly.
        CompletableFuture<Boolean> timedOut = new CompletableFuture<Boolean>()
                .completeOnTimeout(true, timeout.toNanos() - (System.nanoTime() - startNanos), TimeUnit.NANOSECONDS);
        var unused = timedOut.thenApply(expired -> expired && request.cancel());
        try {
            return client.getClient().execute(request, exchange, response -> {
                List<URI> redirects = exchange.getRedirectLocations().getAll();
                URI finalUrl = redirects.isEmpty() ? url : redirects.get(redirects.size() - 1);
                return new UpstreamResponse(
                        finalUrl, response.getCode(), copyHeaders(response), readBody(request, response));
            });
        } catch (LoadException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw timedOut.getNow(false)
                    ? new LoadException("the upstream took longer than " + timeout.toMillis() + " ms")
                    : translateFailure(e);
        } finally {
            timedOut.complete(false);
        }
    }

    private static HttpHeaders copyHeaders(ClassicHttpResponse response) {
        HttpHeaders headers = new HttpHeaders();
        for (Header header : response.getHeaders()) {
            headers.add(header.getName(), header.getValue());
        }
        return headers;
    }

    /** The entity's stream is already decompressed, so the limit applies to the inflated size. */
    private byte[] readBody(HttpGet request, ClassicHttpResponse response) throws IOException {
        HttpEntity entity = response.getEntity();
        byte[] body = entity == null ? new byte[0] : entity.getContent().readNBytes(remainingBytes + 1);
        if (body.length > remainingBytes) {
            // Without this, closing the response reads the rest of the body.
            request.cancel();
            throw limits.createTooLargeException();
        }
        remainingBytes -= body.length;
        return body;
    }

    private static LoadException translateFailure(Exception failure) {
        Throwable rootCause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (rootCause instanceof RedirectException) {
            return new LoadException(
                    "the upstream redirects in a loop or more than " + UpstreamClient.MAX_REDIRECTS + " times");
        }
        boolean connectFailure = failure instanceof ConnectException
                || failure instanceof UnknownHostException
                || failure instanceof NoRouteToHostException
                || failure instanceof SSLHandshakeException;
        return new LoadException((connectFailure ? "cannot connect to the upstream" : "the HTTP exchange failed") + " ("
                + rootCause.getClass().getSimpleName() + ")");
    }
}
