package dev.platen.pdf;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.platen.digest.Digests;
import dev.platen.xml.saxon.output.OutputBuffer;
import java.io.IOException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Consumer;
import org.apache.fop.apps.FOUserAgent;
import org.apache.fop.fo.extensions.xmp.XMPMetadata;
import org.apache.fop.fonts.FontInfo;
import org.apache.fop.pdf.PDFArray;
import org.apache.fop.pdf.PDFDictionary;
import org.apache.fop.pdf.PDFDocument;
import org.apache.fop.pdf.PDFEmbeddedFile;
import org.apache.fop.pdf.PDFReference;
import org.apache.fop.render.intermediate.IFContext;
import org.apache.fop.render.intermediate.IFDocumentHandlerConfigurator;
import org.apache.fop.render.intermediate.IFException;
import org.apache.fop.render.intermediate.IFPainter;
import org.apache.fop.render.pdf.PDFDocumentHandler;
import org.apache.fop.render.pdf.extensions.PDFEmbeddedFileAttachment;
import org.apache.xmlgraphics.xmp.Metadata;
import org.apache.xmlgraphics.xmp.schemas.XMPBasicSchema;
import org.jspecify.annotations.Nullable;

/** Writes a PDF with Platen's fonts, and without the current time or time zone, so that equal input gives equal bytes. */
final class ReproducibleDocumentHandler extends PDFDocumentHandler {

    /** The date of a document whose XMP metadata has no {@code xmp:CreateDate}. */
    static final Instant DEFAULT_DATE = Instant.EPOCH;

    private static final int FILE_ID_BYTES = 16;
    private static final byte[] FILE_ID_PREFIX = "/ID [<".getBytes(US_ASCII);

    private final Consumer<FontInfo> fontRegistrar;

    ReproducibleDocumentHandler(FOUserAgent userAgent, Consumer<FontInfo> fontRegistrar) {
        super(new IFContext(userAgent));
        this.fontRegistrar = fontRegistrar;
    }

    /** Without a configurator, FOP calls {@link #setDefaultFontInfo}. */
    @Override
    public @Nullable IFDocumentHandlerConfigurator getConfigurator() {
        return null;
    }

    @Override
    public void setDefaultFontInfo(FontInfo fonts) {
        fontRegistrar.accept(fonts);
        setFontInfo(fonts);
    }

    /** FOP stamps metadata and attachments with the current time, and writes them only after this method returns. */
    @Override
    public void handleExtensionObject(Object extension) throws IFException {
        super.handleExtensionObject(extension);
        if (extension instanceof XMPMetadata || extension instanceof Metadata) {
            PDFDocument document = findDocument();
            XMPBasicSchema.getAdapter(document.getRoot().getMetadata().getMetadata())
                    .setMetadataDate(document.getInfo().getCreationDate());
            setAttachmentDates(document);
        } else if (extension instanceof PDFEmbeddedFileAttachment) {
            setAttachmentDates(findDocument());
        }
    }

    /** The metadata is complete here, and is written with the first page. */
    @Override
    public void endDocumentHeader() throws IFException {
        super.endDocumentHeader();
        UtcDates.convertDates(findDocument(), getUserAgent().getCreationDate());
    }

    @Override
    public IFPainter startPageContent() throws IFException {
        IFPainter painter = super.startPageContent();
        MemoizingBorderPainter.install(painter);
        return painter;
    }

    private static void setAttachmentDates(PDFDocument document) {
        if (document.getRoot().get("AF") instanceof PDFArray files) {
            String date = UtcDates.formatPdfDate(document.getInfo().getCreationDate());
            for (int index = 0; index < files.length(); index++) {
                PDFDictionary fileSpec = (PDFDictionary) dereferenceObject(files.get(index));
                PDFDictionary streams = (PDFDictionary) dereferenceObject(fileSpec.get("EF"));
                PDFEmbeddedFile file = (PDFEmbeddedFile) dereferenceObject(streams.get("F"));
                PDFDictionary parameters = (PDFDictionary) file.get("Params");
                parameters.put("CreationDate", date);
                parameters.put("ModDate", date);
            }
        }
    }

    private static Object dereferenceObject(Object value) {
        return value instanceof PDFReference reference ? reference.getObject() : value;
    }

    private PDFDocument findDocument() {
        return (PDFDocument) FopFields.getField(this, "pdfDoc");
    }

    /** Replaces the trailer's file ID, which FOP derives from the time, with a digest of the bytes before it. */
    static void replaceFileId(OutputBuffer pdf) throws IOException {
        byte[] bytes = pdf.toByteArray();
        int offset = bytes.length - FILE_ID_PREFIX.length;
        while (!Arrays.equals(
                bytes, offset, offset + FILE_ID_PREFIX.length, FILE_ID_PREFIX, 0, FILE_ID_PREFIX.length)) {
            offset--;
        }
        MessageDigest digest = Digests.createSha256();
        digest.update(bytes, 0, offset);
        String id = HexFormat.of().withUpperCase().formatHex(digest.digest(), 0, FILE_ID_BYTES);
        byte[] ids = (id + "> <" + id).getBytes(US_ASCII);
        System.arraycopy(ids, 0, bytes, offset + FILE_ID_PREFIX.length, ids.length);
        pdf.clear();
        pdf.write(bytes);
    }
}
