package dev.platen.proxy;

import dev.platen.xml.FileVersion;
import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The outcome of fetching a document, stylesheet or DTD for one client. */
sealed interface UpstreamResource {
    /** Null if the resource is missing. */
    default @Nullable FileVersion version() {
        return null;
    }

    /**
     * A successful response.
     *
     * @param uri the URL after redirects, which is the base URI
     * @param charset that of {@code Content-Type}, which overrides the XML declaration
     * @param version equal for two responses only if they parse alike
     */
    record Found(String uri, @Nullable Charset charset, BodySpool.Body body, FileVersion version)
            implements UpstreamResource {
        static Found withContentVersion(String uri, @Nullable Charset charset, BodySpool.Body body) throws IOException {
            String stamp = body.computeSha256Hex() + " " + charset + " " + uri;
            return new Found(uri, charset, body, new FileVersion(body.size(), stamp));
        }

        /** For a response that no cache needs to recognize, which saves its digest. */
        static Found withUniqueVersion(String uri, @Nullable Charset charset, BodySpool.Body body) {
            return new Found(uri, charset, body, new FileVersion(body.size(), new Object()));
        }
    }

    /** An error status, or a URL that is not fetched. */
    record Missing(String reason) implements UpstreamResource {}
}
