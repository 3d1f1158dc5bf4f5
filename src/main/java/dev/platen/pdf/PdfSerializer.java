package dev.platen.pdf;

import static java.util.Objects.requireNonNull;

import dev.platen.render.PageSerializer;
import dev.platen.site.PageRequest;
import dev.platen.xml.saxon.ChainResult;
import dev.platen.xml.saxon.output.OutputBuffer;
import java.io.IOException;
import java.util.Date;
import org.apache.fop.apps.FOPException;
import org.apache.fop.apps.FOUserAgent;
import org.apache.fop.apps.Fop;
import org.apache.fop.apps.FopFactory;
import org.apache.fop.apps.MimeConstants;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.xml.sax.ContentHandler;

/**
 * Streams the XSL-FO result of a stylesheet chain into FOP. Confined to one renderer, because a {@link FopFactory} is
 * not reliably thread-safe.
 */
final class PdfSerializer implements PageSerializer {

    private @Nullable FopFactory idleFactory;

    @Override
    public String serialize(ChainResult result, PageRequest request, OutputBuffer out) {
        PdfPages pages = requireNonNull(request.generation().getPart(PdfPages.class));
        PdfOptions options = requireNonNull(pages.options().get(request.page().file()));
        FopFactory factory = idleFactory == null ? SandboxedFopEnvironment.createFactory() : idleFactory;
        // A failure can leave the factory in any state, so it is reused only after a success.
        idleFactory = null;
        try (PdfJob job = PdfJob.start(result)) {
            try {
                FOUserAgent userAgent = createUserAgent(factory, options, job);
                userAgent.setDocumentHandlerOverride(new ReproducibleDocumentHandler(
                        userAgent, fontInfo -> pages.fonts().registerFonts(fontInfo, options.hasProfile(), job)));
                Fop fop = factory.newFop(MimeConstants.MIME_PDF, userAgent, out);
                ContentHandler handler = fop.getDefaultHandler();
                BorderSharingPropertyListMaker.install(handler);
                result.writeEvents(new FoInputFilter(handler, job));
                job.checkCancelled();
                ReproducibleDocumentHandler.replaceFileId(out);
            } catch (FOPException | IOException e) {
                throw job.fail(e);
            } catch (RuntimeException e) {
                // Saxon and FOP wrap the exceptions that pass through them.
                job.throwIfFailed();
                throw e;
            }
            // FOP caches by URI. A cached image would hide an edit, and bypass the next page's access scope.
            factory.getImageManager().getCache().clearCache();
            idleFactory = job.hasReadOnlyImages() ? factory : null;
        }
        return MediaType.APPLICATION_PDF_VALUE;
    }

    @SuppressWarnings("unchecked") // FOP's option map is a raw type.
    private static FOUserAgent createUserAgent(FopFactory factory, PdfOptions options, PdfJob job) {
        FOUserAgent userAgent = factory.newFOUserAgent();
        userAgent.getEventBroadcaster().addEventListener(new FopEventTranslator(job));
        userAgent.setCreationDate(Date.from(ReproducibleDocumentHandler.DEFAULT_DATE));
        userAgent.setAccessibility(options.tagged());
        if (options.archiveProfile() != null) {
            userAgent.getRendererOptions().put("pdf-a-mode", options.archiveProfile());
            if (options.archiveProfile().startsWith("PDF/A-1")) {
                // A tagged table would raise the version to 1.5, whose cross-reference streams PDF/A-1 forbids.
                userAgent.getRendererOptions().put("version", "1.4");
            }
        }
        if (options.universalAccess()) {
            userAgent.getRendererOptions().put("pdf-ua-mode", PdfOptions.UNIVERSAL_ACCESS_PROFILE);
        }
        job.setUserAgent(userAgent);
        return userAgent;
    }
}
