package dev.platen.pdf;

import dev.platen.diagnostics.RateLimitedLogger;
import java.util.Locale;
import java.util.Set;
import org.apache.fop.events.Event;
import org.apache.fop.events.EventFormatter;
import org.apache.fop.events.EventListener;
import org.apache.fop.events.model.EventSeverity;
import org.slf4j.LoggerFactory;
import org.xml.sax.Locator;

/** Fails the job on each FOP event that means that content is lost, and logs FOP's other warnings. */
record FopEventTranslator(PdfJob job) implements EventListener {

    private static final RateLimitedLogger WARNINGS =
            new RateLimitedLogger(LoggerFactory.getLogger(FopEventTranslator.class));

    private static final Set<String> LOST_CONTENT_EVENTS = Set.of(
            "glyphNotAvailable",
            "imageNotFound",
            "imageError",
            "imageIOError",
            "imageWritingError",
            "uriError",
            "ifoNoIntrinsicSize",
            "foreignXMLProcessingError",
            "foreignXMLNoHandler",
            "error",
            "svgNotBuilt",
            "svgRenderingError",
            "bitmapWithTransparency",
            "pageRenderingError",
            "ioError");

    @Override
    public void processEvent(Event event) {
        if (event.getSeverity() == EventSeverity.INFO) {
            return;
        }
        Locator locator = event.getParam("loc") instanceof Locator location ? location : null;
        String message = EventFormatter.format(event, Locale.ENGLISH);
        if (event.getSeverity() == EventSeverity.FATAL || LOST_CONTENT_EVENTS.contains(event.getEventKey())) {
            job.setLocation(locator);
            throw job.fail(message);
        }
        WARNINGS.logWarning(job.createDiagnostic(locator, message).toString());
    }
}
