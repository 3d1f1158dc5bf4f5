package dev.platen.render;

import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.site.PageRequest;
import dev.platen.xml.FileDependency;
import dev.platen.xml.SiteFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** A completely rendered page, which can be sent any number of times. Thread-safe. */
public final class RenderedPage {

    /**
     * What the page depends on, besides its request and inputs.
     *
     * @param day the value of {@code $today}, or null if the page did not read it
     * @param authority the request's host and port, empty if it has none; null if the page compared no URL with them
     * @param repeatable false if the page read the current time or a random number
     * @param recoveries the errors in documents that were ignored as a browser ignores them
     */
    public record Dependencies(
            List<FileDependency> contentFiles,
            @Nullable LocalDate day,
            @Nullable String authority,
            boolean repeatable,
            List<Diagnostic> documentDiagnostics,
            List<Diagnostic> recoveries) {

        private static final int PATH_BYTES = 320;

        /** Whether the files and the date are still those that the page read. */
        public boolean areCurrent(SiteFiles files, Clock clock) {
            return (day == null || day.equals(LocalDate.now(clock))) && FileDependency.allCurrent(contentFiles, files);
        }

        /** Whether the page is also the result for the host and port of {@code request}. */
        public boolean appliesToAuthority(PageRequest request) {
            return authority == null || authority.equals(requireNonNullElse(request.authority(), ""));
        }

        public int estimateBytes() {
            return PATH_BYTES
                    * contentFiles.stream().mapToInt(FileDependency::countPaths).sum();
        }
    }

    private final int status;
    private final Map<String, String> headers;
    private final String mediaType;
    private final byte[] body;
    private final String etag;
    private final Dependencies dependencies;
    private final @Nullable ResultDocumentSet resultDocuments;

    /** Computed lazily. The race is benign: two threads compute equal arrays. */
    private volatile byte @Nullable [] gzipped;

    RenderedPage(int status, Map<String, String> headers, String mediaType, byte[] body, Dependencies dependencies) {
        this(status, headers, mediaType, body, dependencies, null);
    }

    private RenderedPage(
            int status,
            Map<String, String> headers,
            String mediaType,
            byte[] body,
            Dependencies dependencies,
            @Nullable ResultDocumentSet resultDocuments) {
        this.resultDocuments = resultDocuments;
        this.status = status;
        this.headers = headers;
        this.mediaType = mediaType;
        this.body = body;
        this.etag = "W/\"" + ContentChecksum.compute(body) + "\"";
        this.dependencies = dependencies;
    }

    /** Returns a copy with another representation of the same page. */
    public RenderedPage withBody(String newMediaType, byte[] newBody) {
        return new RenderedPage(status, headers, newMediaType, newBody, dependencies);
    }

    RenderedPage withResultDocuments(ResultDocumentSet documents) {
        return new RenderedPage(status, headers, mediaType, body, dependencies, documents);
    }

    /** Null unless this is the principal result of a {@link ResultDocumentPage}. */
    @Nullable
    ResultDocumentSet getResultDocuments() {
        return resultDocuments;
    }

    /** Whether this is the whole transformation of a {@link ResultDocumentPage}, and not the response to one request. */
    public boolean hasResultDocuments() {
        return resultDocuments != null;
    }

    public int getStatus() {
        return status;
    }

    /** The headers that the page's template and stylesheets set. */
    public Map<String, String> getHeaders() {
        return headers;
    }

    /** Returns the target of {@code p:redirect}, or null if the page is not a redirect. */
    public @Nullable String getRedirectLocation() {
        return headers.get(HttpHeaders.LOCATION);
    }

    /** Includes the charset parameter. */
    public String getMediaType() {
        return mediaType;
    }

    /** Returns the internal array, which the caller must not modify. */
    public byte[] getBody() {
        return body;
    }

    /** A weak ETag, so that it is also valid for the compressed body. */
    public String getEtag() {
        return etag;
    }

    /** The body at the default compression level, memoized. Used for cache hits. */
    public byte[] getGzippedBody() throws IOException {
        byte[] compressed = gzipped;
        if (compressed == null) {
            compressed = gzip(Deflater.DEFAULT_COMPRESSION);
            gzipped = compressed;
        }
        return compressed;
    }

    /** The body at the fastest compression level. For a cache miss, a higher level would cost more than the render. */
    public byte[] gzipFast() throws IOException {
        return gzip(Deflater.BEST_SPEED);
    }

    private byte[] gzip(int level) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(body.length / 4);
        try (GZIPOutputStream gzip = new GZIPOutputStream(bytes, 8192) {
            {
                def.setLevel(level);
            }
        }) {
            gzip.write(body);
        }
        return bytes.toByteArray();
    }

    /** The parse errors of documents that the page read and was rendered without. */
    public List<Diagnostic> getDocumentDiagnostics() {
        return dependencies.documentDiagnostics();
    }

    public Dependencies getDependencies() {
        return dependencies;
    }
}
