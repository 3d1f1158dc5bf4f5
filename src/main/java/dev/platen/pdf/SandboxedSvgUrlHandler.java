package dev.platen.pdf;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Iterator;
import org.apache.batik.util.ParsedURL;
import org.apache.batik.util.ParsedURLData;
import org.apache.batik.util.ParsedURLDefaultProtocolHandler;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;

/**
 * Makes Batik read every URL other than {@code data:} through the current {@link PdfJob}. Batik bypasses FOP's resolver
 * for {@code use}, CSS imports, fonts and filters, and its handler registry is process-wide.
 */
final class SandboxedSvgUrlHandler extends ParsedURLDefaultProtocolHandler {

    private static final String BATIK_DEFAULT_CSS = "org/apache/batik/anim/dom/resources/UserAgentStyleSheet.css";

    /** A null {@code protocol} stands for all protocols that have no handler of their own. */
    private SandboxedSvgUrlHandler(@Nullable String protocol) {
        super(protocol);
    }

    static void install() {
        ParsedURL.registerHandler(new SandboxedSvgUrlHandler(null));
        ParsedURL.registerHandler(new SandboxedSvgUrlHandler("jar"));
    }

    /** Batik parses a URL for each reference that it expands, so this is the cancellation checkpoint of an SVG image. */
    @Override
    protected ParsedURLData constructParsedURLData() {
        PdfJob.getCurrent().checkCancelled();
        return new SandboxedUrl();
    }

    @Override
    protected ParsedURLData constructParsedURLData(URL url) {
        return new SandboxedUrl(url);
    }

    private static final class SandboxedUrl extends ParsedURLData {

        SandboxedUrl() {}

        SandboxedUrl(URL url) {
            super(url);
        }

        @Override
        @SuppressWarnings("rawtypes") // Batik's signature
        protected InputStream openStreamInternal(String userAgent, Iterator mimeTypes, Iterator encodings)
                throws IOException {
            if (toString().endsWith("/" + BATIK_DEFAULT_CSS)) {
                return new ClassPathResource(BATIK_DEFAULT_CSS, ParsedURL.class.getClassLoader()).getInputStream();
            }
            return PdfJob.getCurrent().openResource(toString());
        }
    }
}
