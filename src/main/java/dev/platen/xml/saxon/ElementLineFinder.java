package dev.platen.xml.saxon;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.SiteUri;
import dev.platen.xml.parser.BoundedXmlReader;
import dev.platen.xml.parser.SiteEntityResolver;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.LocatorImpl;

/** Finds the line of an element by scanning its file, because the trees of content files have no line numbers. */
final class ElementLineFinder extends DefaultHandler {

    /** {@code file} differs from the scanned file for an element of an external entity. */
    record Position(String file, @Nullable Integer line) {}

    private final String path;
    private final long elementIndex;
    private final String expected;
    private final StringBuilder text = new StringBuilder();
    private Locator locator = new LocatorImpl();
    private long elementCount;
    private @Nullable Position lastStartTag;
    private @Nullable Position match;

    private ElementLineFinder(String path, long elementIndex, String expected) {
        this.path = path;
        this.elementIndex = elementIndex;
        this.expected = expected;
    }

    /** Finds the element at the 0-based {@code index} in document order, provided that it still has {@code name}. */
    static Position findByIndex(SiteFiles files, String path, long index, String name) {
        return new ElementLineFinder(path, index, name).scanFile(files);
    }

    /** Finds the first element whose text or one of whose attributes is {@code value}. */
    static Position findByValue(SiteFiles files, String path, String value) {
        return new ElementLineFinder(path, -1, value).scanFile(files);
    }

    private Position scanFile(SiteFiles files) {
        DependencyRecorder recorder = new DependencyRecorder(files);
        BoundedXmlReader parser = new BoundedXmlReader(new SiteEntityResolver(recorder, FileAccessScope.of(path)));
        parser.setContentHandler(this);
        try {
            XmlEngine.scan(recorder.openInputSource(path), path, parser);
        } catch (IOException | DiagnosticException e) {
            // The scan was stopped at the element, or the file is no longer the one that was parsed.
        }
        return Objects.requireNonNullElse(match, new Position(path, null));
    }

    @Override
    public void setDocumentLocator(Locator documentLocator) {
        locator = documentLocator;
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) throws SAXException {
        if (elementIndex >= 0) {
            if (elementCount++ == elementIndex) {
                stopScan(name.equals(expected) ? getPosition() : null);
            }
            return;
        }
        lastStartTag = getPosition();
        text.setLength(0);
        if (IntStream.range(0, attributes.getLength())
                .anyMatch(index -> attributes.getValue(index).strip().equals(expected))) {
            stopScan(lastStartTag);
        }
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        if (elementIndex < 0) {
            text.append(characters, start, length);
        }
    }

    @Override
    public void endElement(String uri, String localName, String name) throws SAXException {
        if (elementIndex < 0 && text.toString().strip().equals(expected)) {
            stopScan(lastStartTag);
        }
        text.setLength(0);
    }

    private Position getPosition() {
        return new Position(
                Objects.requireNonNullElse(SiteUri.toSitePath(locator.getSystemId()), path), locator.getLineNumber());
    }

    private void stopScan(@Nullable Position position) throws SAXException {
        match = position;
        throw new SAXException("The scan has reached the element");
    }
}
