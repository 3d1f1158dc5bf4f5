package dev.platen.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.platen.accounts.http.ClientIdentity;
import dev.platen.render.body.BodyBuffer;
import dev.platen.render.body.BodyDiskQuota;
import dev.platen.render.body.BodyDocument;
import dev.platen.render.body.BodyProperties;
import dev.platen.render.body.SizeLimitedInputStream;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import org.apache.tomcat.util.http.fileupload.FileItemIterator;
import org.apache.tomcat.util.http.fileupload.FileItemStream;
import org.apache.tomcat.util.http.fileupload.FileUpload;
import org.apache.tomcat.util.http.fileupload.InvalidFileNameException;
import org.apache.tomcat.util.http.fileupload.servlet.ServletRequestContext;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.util.unit.DataSize;
import org.springframework.web.server.ResponseStatusException;

/** Receives the document of a request to a page that has a {@code <body>}, before a renderer is borrowed. */
@Component
@ConditionalOnWebApplication
final class RequestBodyReader {

    /** The allowance for gzip's framing, and for a multipart form's boundaries, headers and other fields. */
    private static final int FRAMING_BYTES = 64 * 1024;

    /** These are read as XML. The last is what curl sends by default. */
    private static final Set<String> UNSPECIFIC_SUBTYPES =
            Set.of("octet-stream", "gzip", "x-gzip", "x-www-form-urlencoded");

    private final Duration timeout;
    private final AtomicLong freeDiskBytes;

    RequestBodyReader(BodyProperties properties, BodyDiskQuota quota) {
        this.timeout = properties.timeout();
        this.freeDiskBytes = quota.getFreeBytes();
    }

    /**
     * Returns the document, which the caller must close.
     *
     * @throws ResponseStatusException 400, 408, 413, 415 or 503
     */
    BodyDocument readDocument(HttpServletRequest request, DataSize maxSize) {
        MediaType type = parseMediaType(request.getContentType());
        boolean multipart = type.equalsTypeAndSubtype(MediaType.MULTIPART_FORM_DATA);
        if (!multipart
                && !hasSyntax(type, "xml")
                && !hasSyntax(type, "json")
                && !UNSPECIFIC_SUBTYPES.contains(type.getSubtype())) {
            throw new ResponseStatusException(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                    "Send application/xml, application/json or multipart/form-data.");
        }
        if (request.getContentLengthLong() > maxSize.toBytes() + FRAMING_BYTES) {
            throw SizeLimitedInputStream.createTooLargeException(maxSize);
        }
        try (InputStream body = openBody(request, maxSize)) {
            return multipart
                    ? readUploadedFile(request, body, maxSize)
                    : new BodyDocument(
                            BodyBuffer.read(body, maxSize, freeDiskBytes),
                            hasSyntax(type, "json"),
                            type.getCharset(),
                            identifySender(request));
        } catch (IOException | InvalidFileNameException e) {
            throw translateReadFailure(e);
        }
    }

    /** A public peer is one sender, whatever its {@code X-Forwarded-For} header claims. */
    static String identifySender(HttpServletRequest request) {
        ClientIdentity client = ClientIdentity.from(request);
        return requireNonNullElse(client.proxyKey(), client.key());
    }

    interface PartHandler {
        void handlePart(FileItemStream part) throws IOException;
    }

    /** Passes each part of a multipart form of up to {@code maxSize} to {@code handler}. Throws as above. */
    void readParts(HttpServletRequest request, DataSize maxSize, PartHandler handler) {
        if (request.getContentLengthLong() > maxSize.toBytes() + FRAMING_BYTES) {
            throw SizeLimitedInputStream.createTooLargeException(maxSize);
        }
        try (InputStream body = openBody(request, maxSize)) {
            for (FileItemIterator parts = openParts(request, body); parts.hasNext(); ) {
                handler.handlePart(parts.next());
            }
        } catch (IOException | InvalidFileNameException e) {
            throw translateReadFailure(e);
        }
    }

    private static ResponseStatusException translateReadFailure(Exception e) {
        if (NestedExceptionUtils.getMostSpecificCause(e) instanceof SocketTimeoutException) {
            return createTimeoutException();
        }
        return new ResponseStatusException(
                HttpStatus.BAD_REQUEST, "The body is incomplete, or its gzip or multipart encoding is invalid.", e);
    }

    private static FileItemIterator openParts(HttpServletRequest request, InputStream body) throws IOException {
        FileUpload upload = new FileUpload();
        upload.setHeaderEncoding(UTF_8.name());
        return upload.getItemIterator(new ServletRequestContext(request) {
            @Override
            public InputStream getInputStream() {
                return body;
            }
        });
    }

    private InputStream openBody(HttpServletRequest request, DataSize maxSize) throws IOException {
        long deadlineNanos = System.nanoTime() + timeout.toNanos();
        InputStream received = new SizeLimitedInputStream(request.getInputStream(), maxSize, FRAMING_BYTES) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                if (System.nanoTime() - deadlineNanos > 0) {
                    throw createTimeoutException();
                }
                return super.read(buffer, offset, length);
            }

            /** Tomcat owns the stream. */
            @Override
            public void close() {}
        };
        String encoding = requireNonNullElse(request.getHeader(HttpHeaders.CONTENT_ENCODING), "");
        return switch (encoding.toLowerCase(Locale.ROOT)) {
            case "", "identity" -> received;
            case "gzip", "x-gzip" -> new SizeLimitedInputStream(new GZIPInputStream(received), maxSize, FRAMING_BYTES);
            default ->
                throw new ResponseStatusException(
                        HttpStatus.UNSUPPORTED_MEDIA_TYPE, "The only supported Content-Encoding is gzip.");
        };
    }

    private BodyDocument readUploadedFile(HttpServletRequest request, InputStream body, DataSize maxSize)
            throws IOException {
        FileItemIterator parts = openParts(request, body);
        FileItemStream file = findNextFile(parts);
        if (file == null) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "The form has no file. Send exactly one.");
        }
        MediaType type = parseMediaType(file.getContentType());
        boolean json = hasSyntax(type, "json") || BodyDocument.isJsonFileName(file.getName());
        InputStream content = new SizeLimitedInputStream(file.openStream(), maxSize, FRAMING_BYTES);
        BodyDocument document = new BodyDocument(
                BodyBuffer.read(content, maxSize, freeDiskBytes), json, type.getCharset(), identifySender(request));
        try {
            if (findNextFile(parts) != null) {
                throw new ResponseStatusException(
                        HttpStatus.BAD_REQUEST, "The form has several files. Send exactly one.");
            }
            return document;
        } catch (IOException | RuntimeException e) {
            document.close();
            throw e;
        }
    }

    /** A browser sends a file input without a selection as a part with an empty file name. */
    private static @Nullable FileItemStream findNextFile(FileItemIterator parts) throws IOException {
        while (parts.hasNext()) {
            FileItemStream part = parts.next();
            if (StringUtils.hasLength(part.getName())) {
                return part;
            }
        }
        return null;
    }

    private static MediaType parseMediaType(@Nullable String header) {
        try {
            return StringUtils.hasText(header) ? MediaType.parseMediaType(header) : MediaType.APPLICATION_OCTET_STREAM;
        } catch (InvalidMediaTypeException e) {
            throw new ResponseStatusException(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE, "The Content-Type is malformed or has an unknown charset.", e);
        }
    }

    private static boolean hasSyntax(MediaType type, String syntax) {
        return syntax.equals(type.getSubtype()) || syntax.equals(type.getSubtypeSuffix());
    }

    private static ResponseStatusException createTimeoutException() {
        return new ResponseStatusException(HttpStatus.REQUEST_TIMEOUT, "The body was not received within the timeout.");
    }
}
