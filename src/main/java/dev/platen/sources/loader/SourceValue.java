package dev.platen.sources.loader;

import dev.platen.cache.CacheValue;
import dev.platen.cache.LoadException;
import dev.platen.digest.Digests;
import dev.platen.site.PageInput;
import dev.platen.xml.saxon.XmlEngine;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.BooleanSupplier;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.Serializer;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;

/**
 * The result of one load of a source.
 *
 * @param input the document, versioned by its digest so that equal data does not invalidate cached pages
 * @param found false if there was no row, no file, or no such resource
 * @param current reports whether the underlying files are unchanged
 */
public record SourceValue(
        PageInput input,
        long sizeBytes,
        boolean found,
        BooleanSupplier current,
        @Nullable String warning) implements CacheValue {

    /** The approximate memory use of a tree per byte of its XML. */
    private static final int TREE_BYTES_PER_BYTE = 3;

    /** The fixed overhead of a tree, which dominates when a crawler fills the cache with small entries. */
    private static final int TREE_BYTES = 1024;

    static SourceValue of(XdmNode document, boolean found) {
        Fingerprint fingerprint = new Fingerprint();
        try {
            Serializer serializer = document.getProcessor().newSerializer(fingerprint);
            serializer.setOutputProperty(Serializer.Property.METHOD, "xml");
            serializer.serializeNode(document);
        } catch (SaxonApiException e) {
            throw new LoadException("the data contains a character that XML 1.0 forbids");
        }
        PageInput input = new PageInput(document, HexFormat.of().formatHex(fingerprint.digest.digest()));
        return of(input, fingerprint.length, found);
    }

    /** {@code xmlLength} is the approximate length of the serialized document. */
    static SourceValue of(PageInput input, long xmlLength, boolean found) {
        return new SourceValue(input, TREE_BYTES + xmlLength * TREE_BYTES_PER_BYTE, found, () -> true, null);
    }

    /** Creates an empty document, in which every path selects nothing. */
    public static SourceValue createEmpty(XmlEngine engine) {
        return new SourceValue(new PageInput(engine.createTreeWriter().finish(), ""), 0, false, () -> true, null);
    }

    SourceValue withFileCheck(BooleanSupplier unchanged, @Nullable String diagnostic) {
        return new SourceValue(input, sizeBytes, found, unchanged, diagnostic);
    }

    /** Throws {@link LoadException} if an underlying file is missing or does not parse. */
    public void requireComplete() {
        if (warning != null) {
            throw new LoadException(warning);
        }
    }

    public XdmNode getDocument() {
        return (XdmNode) input.value();
    }

    @Override
    public Object version() {
        return input.version();
    }

    @Override
    public boolean isCurrent() {
        return current.getAsBoolean();
    }

    private static final class Fingerprint extends OutputStream {

        private final MessageDigest digest = Digests.createSha256();
        private long length;

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int count) {
            digest.update(bytes, offset, count);
            length += count;
        }
    }
}
