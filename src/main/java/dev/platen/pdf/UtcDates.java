package dev.platen.pdf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.ZoneOffset;
import java.util.Date;
import java.util.List;
import java.util.TimeZone;
import org.apache.fop.pdf.PDFDocument;
import org.apache.fop.pdf.PDFInfo;
import org.apache.fop.pdf.PDFObject;
import org.apache.xmlgraphics.util.DateFormatUtil;
import org.apache.xmlgraphics.xmp.Metadata;
import org.apache.xmlgraphics.xmp.XMPArray;
import org.apache.xmlgraphics.xmp.XMPProperty;
import org.apache.xmlgraphics.xmp.schemas.DublinCoreSchema;
import org.apache.xmlgraphics.xmp.schemas.XMPBasicSchema;
import org.jspecify.annotations.Nullable;

/** Converts the dates of a PDF to UTC. FOP formats them in the JVM's default time zone, and has no option for another. */
final class UtcDates {

    private static final TimeZone UTC = TimeZone.getTimeZone(ZoneOffset.UTC);

    private UtcDates() {}

    static String formatPdfDate(Date date) {
        return DateFormatUtil.formatPDFDate(date, UTC);
    }

    /**
     * Converts the dates that FOP added to the XMP metadata, and those of the information dictionary. Neither may have
     * been written yet.
     *
     * @param initialDate the creation date before the document's own metadata was read, which FOP adds to {@code dc:date}
     */
    static void convertDates(PDFDocument document, Date initialDate) {
        PDFInfo info = document.getInfo();
        Metadata metadata = document.getRoot().getMetadata().getMetadata();
        setXmpDate(metadata, "CreateDate", info.getCreationDate());
        setXmpDate(metadata, "MetadataDate", info.getCreationDate());
        setXmpDate(metadata, "ModifyDate", info.getModDate());
        convertDublinCoreDate(metadata, initialDate);
        getUnwrittenObjects(document).replaceAll(object -> object instanceof PDFInfo ? new UtcInfo(info) : object);
    }

    private static void setXmpDate(Metadata metadata, String name, @Nullable Date date) {
        XMPProperty property = metadata.getProperty(XMPBasicSchema.NAMESPACE, name);
        if (property != null && date != null) {
            property.setValue(DateFormatUtil.formatISO8601(date, UTC));
        }
    }

    private static void convertDublinCoreDate(Metadata metadata, Date date) {
        XMPProperty property = metadata.getProperty(DublinCoreSchema.NAMESPACE, "date");
        if (property == null) {
            return;
        }
        String localText = DateFormatUtil.formatISO8601(date, TimeZone.getDefault());
        String utcText = DateFormatUtil.formatISO8601(date, UTC);
        XMPArray dates = property.getArrayValue();
        if (dates != null && dates.remove(localText)) {
            dates.add(utcText);
        } else if (localText.equals(property.getValue())) {
            property.setValue(utcText);
        }
    }

    @SuppressWarnings("unchecked")
    private static List<PDFObject> getUnwrittenObjects(PDFDocument document) {
        return (List<PDFObject>) FopFields.getField(document, "objects");
    }

    /** Is written in place of the information dictionary, under its object number. */
    private static final class UtcInfo extends PDFObject {

        private final PDFInfo info;

        UtcInfo(PDFInfo info) {
            this.info = info;
            setDocument(info.getDocument());
            setObjectNumber(info.getObjectNumber());
        }

        @Override
        protected byte[] toPDF() {
            String text = new String(info.toPDF(), ISO_8859_1);
            text = convertEntry(text, "CreationDate", info.getCreationDate());
            return convertEntry(text, "ModDate", info.getModDate()).getBytes(ISO_8859_1);
        }

        private static String convertEntry(String dictionary, String key, @Nullable Date date) {
            String prefix = "\n/" + key + " (";
            return date == null
                    ? dictionary
                    : dictionary.replace(
                            prefix + DateFormatUtil.formatPDFDate(date, TimeZone.getDefault()),
                            prefix + formatPdfDate(date));
        }
    }
}
