package dev.platen.xml.parser;

import com.ctc.wstx.io.WstxInputSource;
import com.ctc.wstx.sr.BasicStreamReader;
import javax.xml.stream.Location;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamLocation2;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Locator;
import org.xml.sax.SAXParseException;

/** The position of one parse in a file. Inside an internal entity, it is the position of the entity reference. */
final class ParserLocator implements Locator {

    private final @Nullable String documentUri;
    private @Nullable BasicStreamReader reader;

    ParserLocator(@Nullable String documentUri) {
        this.documentUri = documentUri;
    }

    void setReader(BasicStreamReader reader) {
        this.reader = reader;
    }

    /** Woodstox reads a DTD with another scanner, so there only {@code failure} has the location. */
    SAXParseException locateError(Exception failure, boolean inDtd) {
        Location reported = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SAXParseException decodingError) {
                return decodingError;
            }
            if (reported == null && cause instanceof XMLStreamException parseError) {
                reported = parseError.getLocation();
            }
        }
        String message = String.valueOf(failure.getMessage()).replaceFirst("(?s)\\R at \\[row,col.*", "");
        boolean inInternalEntity = reader != null && reader.getCurrentInput().fromInternalEntity();
        if (reported == null || (inInternalEntity && !inDtd)) {
            return new SAXParseException(message, this);
        }
        return new SAXParseException(
                message,
                null,
                ParserUris.fromUrl(reported.getSystemId()),
                reported.getLineNumber(),
                reported.getColumnNumber());
    }

    @Override
    public @Nullable String getPublicId() {
        return null;
    }

    @Override
    public @Nullable String getSystemId() {
        return reader == null || reader.getCurrentInput().getParent() == null
                ? documentUri
                : ParserUris.fromUrl(findFileLocation(reader).getSystemId());
    }

    @Override
    public int getLineNumber() {
        return reader == null ? 1 : findFileLocation(reader).getLineNumber();
    }

    @Override
    public int getColumnNumber() {
        return reader == null ? 1 : findFileLocation(reader).getColumnNumber();
    }

    private static Location findFileLocation(BasicStreamReader reader) {
        XMLStreamLocation2 location = reader.getCurrentLocation();
        for (WstxInputSource input = reader.getCurrentInput(); input.fromInternalEntity(); input = input.getParent()) {
            location = location.getContext();
        }
        return location;
    }
}
