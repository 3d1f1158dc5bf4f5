package dev.platen.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.sources.loader.UpstreamClient;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.InputStreamEntity;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/**
 * One request to an upstream, and its streamed response. A failure of the upstream is an {@link UpstreamException};
 * an {@link IOException} is always the client's. Confined to the request thread, except {@link #poll}.
 */
final class UpstreamExchange implements AutoCloseable {

    /** The client gets each redirect, challenge and content coding as it is. */
    private static final RequestConfig PASS_THROUGH = RequestConfig.custom()
            .setRedirectsEnabled(false)
            .setAuthenticationEnabled(false)
            .setContentCompressionEnabled(false)
            .setProtocolUpgradeEnabled(false)
            .build();

    private static final int MAX_DISCARDED_BYTES = 16 * 1024;
    private static final URI ROOT = URI.create("/");
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([\\w.:-]+)");

    private final Upstream upstream;
    private final UpstreamWatchdog watchdog;
    private final HttpUriRequestBase request;
    private final Duration timeout;

    private @Nullable ClassicHttpResponse response;
    private @Nullable IOException clientFailure;
    private volatile long deadlineNanos;

    /** False while the thread waits for the client, which is not the upstream's delay. */
    private volatile boolean deadlineEnabled = true;

    private volatile boolean timedOut;

    /** Guarded by {@code this}. */
    private boolean isOpen;

    /** Guarded by {@code this}. */
    private boolean hasPermit;

    UpstreamExchange(
            Upstream upstream,
            UpstreamWatchdog watchdog,
            String method,
            HttpUrl url,
            List<Header> headers,
            Duration timeout,
            long deadlineNanos) {
        this.upstream = upstream;
        this.watchdog = watchdog;
        this.timeout = timeout;
        this.deadlineNanos = deadlineNanos;
        request = new HttpUriRequestBase(method, ROOT);
        request.setPath(url.getRequestTarget());
        request.setConfig(PASS_THROUGH);
        headers.forEach(request::addHeader);
    }

    /** Streams {@code body} as the request body; chunked if {@code length} is -1. Each block restarts the timeout. */
    void setRequestBody(InputStream body, long length) {
        InputStream upload = new BlockInputStream() {
            @Override
            public int read(byte[] buffer, int offset, int count) throws IOException {
                suspendTimeout();
                try {
                    return body.read(buffer, offset, count);
                } catch (IOException e) {
                    clientFailure = e;
                    throw e;
                } finally {
                    restartTimeout();
                }
            }
        };
        request.setEntity(new InputStreamEntity(upload, length, null));
    }

    /** Sends the request and reads the response headers. The caller must {@link #close} in any case. */
    void sendRequest(UpstreamClient client) throws IOException {
        upstream.beginRequest();
        synchronized (this) {
            isOpen = true;
            hasPermit = true;
        }
        watchdog.watchExchange(this);
        long startNanos = System.nanoTime();
        try {
            response = client.getClient().executeOpen(upstream.getHost(), request, null);
        } catch (IOException | RuntimeException e) {
            if (clientFailure != null) {
                throw clientFailure;
            }
            throw translateFailure(e);
        } finally {
            upstream.recordLatency(System.nanoTime() - startNanos);
        }
    }

    int getStatus() {
        return requireNonNull(response).getCode();
    }

    List<Header> getHeaders() {
        return Arrays.asList(requireNonNull(response).getHeaders());
    }

    @Nullable
    String getHeader(String name) {
        Header header = requireNonNull(response).getFirstHeader(name);
        return header == null ? null : header.getValue();
    }

    List<String> getHeaderValues(String name) {
        List<String> values = new ArrayList<>();
        for (Header header : requireNonNull(response).getHeaders(name)) {
            values.add(header.getValue());
        }
        return values;
    }

    /** Returns the charset of {@code Content-Type} as a browser reads it, or null if it is absent or unknown. */
    @Nullable
    Charset getCharset() {
        Matcher parameter = CHARSET.matcher(requireNonNullElse(getHeader(HttpHeaders.CONTENT_TYPE), ""));
        try {
            Charset charset = parameter.find() ? Charset.forName(parameter.group(1)) : null;
            return ISO_8859_1.equals(charset) || StandardCharsets.US_ASCII.equals(charset)
                    ? Charset.forName("windows-1252")
                    : charset;
        } catch (IllegalArgumentException unknownCharset) {
            return null;
        }
    }

    /** Returns the body as sent. Closing the stream has no effect. */
    InputStream openBody() {
        HttpEntity entity = requireNonNull(response).getEntity();
        try {
            return entity == null ? InputStream.nullInputStream() : translateFailures(entity.getContent());
        } catch (IOException e) {
            throw translateFailure(e);
        }
    }

    /** Removes the response's {@code Content-Encoding} from {@code body}. The caller must close the result. */
    InputStream decodeBody(InputStream body) {
        String coding = requireNonNullElse(getHeader(HttpHeaders.CONTENT_ENCODING), "");
        try {
            return switch (coding.toLowerCase(Locale.ROOT)) {
                case "", "identity" -> body;
                case "gzip", "x-gzip" -> new GZIPInputStream(body);
                case "deflate" -> new InflaterInputStream(body);
                default ->
                    throw UpstreamException.badGateway("the response has the Content-Encoding \"" + coding
                            + "\", which the request did not accept");
            };
        } catch (IOException e) {
            throw translateFailure(e);
        }
    }

    /** Decodes {@code body}, the rest of the response, into {@code spool}. */
    BodySpool.Body spoolBody(InputStream body, BodySpool spool) {
        try (InputStream decoded = decodeBody(body)) {
            return spool.readBody(decoded);
        } catch (IOException e) {
            throw translateFailure(e);
        }
    }

    /** Returns the response's {@code Content-Length}, or -1 if it has none. */
    long getContentLength() {
        HttpEntity entity = requireNonNull(response).getEntity();
        return entity == null ? 0 : entity.getContentLength();
    }

    /** Reads an unused body if it is known to be short, so that the connection is reused. */
    void discardShortBody() throws IOException {
        long length = getContentLength();
        if (length > 0 && length <= MAX_DISCARDED_BYTES) {
            openBody().transferTo(OutputStream.nullOutputStream());
        }
    }

    private InputStream translateFailures(InputStream content) {
        return new BlockInputStream() {
            @Override
            public int read(byte[] buffer, int offset, int count) {
                try {
                    return content.read(buffer, offset, count);
                } catch (IOException e) {
                    throw translateFailure(e);
                }
            }

            @Override
            public int available() {
                try {
                    return content.available();
                } catch (IOException e) {
                    throw translateFailure(e);
                }
            }
        };
    }

    UpstreamException translateFailure(Exception failure) {
        if (timedOut) {
            return new UpstreamException(
                    HttpStatus.GATEWAY_TIMEOUT, "the response exceeded the timeout of " + timeout.toMillis() + " ms");
        }
        return UpstreamException.badGateway(
                NestedExceptionUtils.getMostSpecificCause(failure).toString());
    }

    long getDeadlineNanos() {
        return deadlineNanos;
    }

    void suspendTimeout() {
        deadlineEnabled = false;
    }

    void restartTimeout() {
        deadlineNanos = System.nanoTime() + timeout.toNanos();
        deadlineEnabled = true;
    }

    /**
     * Cancels the request after its deadline. Also samples whom the thread waits for: it holds a permit only while that
     * is the upstream, so that slow clients cannot exhaust the permits.
     */
    synchronized void poll() {
        boolean waitsForUpstream = deadlineEnabled;
        if (waitsForUpstream && System.nanoTime() - deadlineNanos > 0) {
            timedOut = true;
            request.cancel();
        }
        setHasPermit(isOpen && waitsForUpstream);
    }

    private void setHasPermit(boolean needsPermit) {
        if (needsPermit && !hasPermit) {
            upstream.reacquirePermit();
        } else if (!needsPermit && hasPermit) {
            upstream.releasePermit();
        }
        hasPermit = needsPermit;
    }

    /** Idempotent. The response's status and headers remain readable. */
    @Override
    public synchronized void close() {
        if (isOpen) {
            isOpen = false;
            watchdog.unwatchExchange(this);
            // A fully read response has returned its connection. Closing any other would read the rest of its body.
            request.cancel();
            setHasPermit(false);
            upstream.endRequest();
        }
    }
}
