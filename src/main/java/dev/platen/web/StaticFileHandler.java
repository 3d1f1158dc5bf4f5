package dev.platen.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.platen.render.ContentChecksum;
import dev.platen.response.StaticMediaTypes;
import dev.platen.site.files.LiveContentFiles;
import dev.platen.site.files.OpenFile;
import dev.platen.xml.FileVersion;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.core.io.AbstractResource;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.http.ETag;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.converter.ResourceHttpMessageConverter;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.servlet.resource.ResourceHttpRequestHandler;

/**
 * Sends the files of {@code public/}. Spring's resource handler does the ranges, HEAD and conditional requests.
 *
 * <p>Length, ETag and bytes all come from one {@link OpenFile}. That rules out Tomcat's sendfile support, which opens
 * the file again by name after the headers are set.
 */
@Component
@ConditionalOnWebApplication
class StaticFileHandler {

    private static final String FILE_ATTRIBUTE = StaticFileHandler.class.getName();

    /** Up to this size the ETag is a checksum of the content, so it is equal across nodes and deployments. */
    private static final DataSize MAX_CHECKSUM_SIZE = DataSize.ofMegabytes(4);

    private final LiveContentFiles content;
    private final CompressionPolicy compression;
    private final Cache<FileVersion, String> etags =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(10_000).build();
    private final FileRequestHandler handler = new FileRequestHandler();

    StaticFileHandler(LiveContentFiles content, ServletContext servletContext, CompressionPolicy compression)
            throws Exception {
        this.content = content;
        this.compression = compression;
        handler.setServletContext(servletContext);
        handler.setCacheControl(CacheControl.noCache());
        handler.afterPropertiesSet();
    }

    void send(String path, PageExchange exchange) throws IOException {
        OpenFile file = openFile(path);
        boolean async = false;
        try {
            async = sendFile(file, exchange);
        } catch (ServletException e) {
            throw new IllegalStateException("Failed to send the static file " + path, e);
        } finally {
            if (!async) {
                file.close();
            }
        }
    }

    private OpenFile openFile(String path) throws IOException {
        try {
            OpenFile file = OpenFile.openCurrentVersion(content, path);
            if (file == null) {
                throw new ResponseStatusException(HttpStatus.NOT_FOUND);
            }
            return file;
        } catch (AccessDeniedException unreadable) {
            throw new ResponseStatusException(HttpStatus.NOT_FOUND, null, unreadable);
        }
    }

    /** Returns whether an {@link AsyncDownload} has taken over {@code file}. */
    private boolean sendFile(OpenFile file, PageExchange exchange) throws IOException, ServletException {
        HttpServletRequest request = exchange.getRequest();
        String opaqueTag = etags.get(file.getVersion(), version -> computeEtag(file));
        Preconditions.checkIfMatch(request, opaqueTag);

        OpenFileResource identity = new OpenFileResource(file, new ETag(opaqueTag, false));
        boolean compressible = compression.isCompressible(
                Objects.toString(handler.getMediaType(request, identity), null), identity.contentLength());
        // Tomcat compresses, and adds Vary, only under a weak ETag. If-Range and If-Match need a strong one.
        boolean compressed =
                compressible && request.getHeader(HttpHeaders.RANGE) == null && compression.acceptsGzip(request);
        if (compressible && !compressed) {
            exchange.getResponse().addHeader(HttpHeaders.VARY, HttpHeaders.ACCEPT_ENCODING);
        }
        OpenFileResource resource = compressed ? new OpenFileResource(file, new ETag(opaqueTag, true)) : identity;
        request.setAttribute(FILE_ATTRIBUTE, resource);
        handler.handleRequest(request, exchange.getResponse());
        if (resource.bodyDeferred) {
            AsyncDownload.startDownload(file, request, exchange.getResponse());
        }
        return resource.bodyDeferred;
    }

    private static String computeEtag(OpenFile file) {
        FileVersion version = file.getVersion();
        if (version.size() > MAX_CHECKSUM_SIZE.toBytes()) {
            // The file stamp distinguishes a replacement that has the same size and modification time.
            return "%x-%x-%x"
                    .formatted(
                            version.size(),
                            file.getLastModifiedMillis(),
                            version.stamp().hashCode());
        }
        try (InputStream stream = file.openStream()) {
            return ContentChecksum.compute(stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class FileRequestHandler extends ResourceHttpRequestHandler {

        FileRequestHandler() {
            setEtagGenerator(resource -> ((OpenFileResource) resource).etag.formattedTag());
            setResourceHttpMessageConverter(new DeferringConverter());
        }

        @Override
        protected Resource getResource(HttpServletRequest request) {
            return (Resource) request.getAttribute(FILE_ATTRIBUTE);
        }

        @Override
        protected @Nullable MediaType getMediaType(HttpServletRequest request, Resource resource) {
            MediaType type = super.getMediaType(request, resource);
            return type == null ? null : StaticMediaTypes.addDefaultCharset(type);
        }
    }

    /** Leaves the body of a large file to an {@link AsyncDownload}, except HTML, to which dev mode appends. */
    private static final class DeferringConverter extends ResourceHttpMessageConverter {

        /** A smaller body fits in the socket's buffers, so writing it does not block. */
        private static final int MIN_DEFERRED_BYTES = 48 * 1024;

        @Override
        protected void writeContent(Resource resource, HttpOutputMessage message) throws IOException {
            OpenFileResource file = (OpenFileResource) resource;
            // A compressed response would hold a native deflater for as long as its client takes.
            file.bodyDeferred = file.contentLength() >= MIN_DEFERRED_BYTES
                    && !file.etag.weak()
                    && !MediaType.TEXT_HTML.includes(message.getHeaders().getContentType());
            if (!file.bodyDeferred) {
                super.writeContent(resource, message);
            }
        }
    }

    private static final class OpenFileResource extends AbstractResource {

        private final OpenFile file;
        private final ETag etag;
        private boolean bodyDeferred;

        OpenFileResource(OpenFile file, ETag etag) {
            this.file = file;
            this.etag = etag;
        }

        /** The media type follows the requested name, not that of a symlink's target. */
        @Override
        public String getFilename() {
            return file.getPath();
        }

        @Override
        public String getDescription() {
            return file.getPath();
        }

        @Override
        public long contentLength() {
            return file.getVersion().size();
        }

        @Override
        public long lastModified() {
            return file.getLastModifiedMillis();
        }

        @Override
        public InputStream getInputStream() {
            return file.openStream();
        }
    }
}
