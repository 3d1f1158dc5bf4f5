package dev.platen.proxy;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.util.StringUtils;

/** Streams an upstream's response to the client in constant memory. */
final class PassThroughWriter {

    private static final int MIN_BLOCK_BYTES = 16 * 1024;
    private static final int MAX_BLOCK_BYTES = 64 * 1024;

    private PassThroughWriter() {}

    /** Sends the status and headers of {@code exchange}, then {@code body}. The timeout applies to each read. */
    static void writeResponse(
            UpstreamExchange exchange, InputStream body, HttpServletResponse response, UrlMapping mapping)
            throws IOException {
        // Each block costs two system calls, and a short body should not allocate a large one.
        byte[] block =
                new byte[(int) Math.max(MIN_BLOCK_BYTES, Math.min(exchange.getContentLength(), MAX_BLOCK_BYTES))];
        boolean eventStream =
                StringUtils.startsWithIgnoreCase(exchange.getHeader(HttpHeaders.CONTENT_TYPE), "text/event-stream");
        // Until the first block has arrived, a failure can still become an error page.
        int count = eventStream ? 0 : readBlock(exchange, body, block);
        writeHeaders(exchange, response, mapping);
        OutputStream output = response.getOutputStream();
        try {
            while (count >= 0) {
                output.write(block, 0, count);
                if (body.available() == 0) {
                    output.flush();
                }
                count = readBlock(exchange, body, block);
            }
        } catch (UpstreamException e) {
            // Commits the upstream's headers, which must not end up on an error page.
            response.flushBuffer();
            throw e;
        }
    }

    private static int readBlock(UpstreamExchange exchange, InputStream body, byte[] block) throws IOException {
        exchange.restartTimeout();
        int count = body.read(block);
        exchange.suspendTimeout();
        return count;
    }

    private static void writeHeaders(UpstreamExchange exchange, HttpServletResponse response, UrlMapping mapping) {
        response.setStatus(exchange.getStatus());
        ProxyHeaders.copyResponseHeaders(exchange, response, mapping, /* transformed= */ false);
        if (exchange.getStatus() == HttpStatus.PARTIAL_CONTENT.value()
                && !response.containsHeader(HttpHeaders.CONTENT_ENCODING)) {
            // Tomcat would compress the range, whose offsets refer to the uncompressed bytes.
            response.setHeader(HttpHeaders.CONTENT_ENCODING, "identity");
        }
    }
}
