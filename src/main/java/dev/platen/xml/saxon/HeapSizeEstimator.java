package dev.platen.xml.saxon;

import dev.platen.xml.FileDependency;
import dev.platen.xml.FileVersion;
import dev.platen.xml.LoadResult;
import java.util.Objects;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.str.LargeTextBuffer;
import net.sf.saxon.tree.tiny.TinyTree;

/** Estimates an upper bound of the heap that a loaded file retains. */
public final class HeapSizeEstimator {

    /** The size of the smallest tree, including its cache entry. */
    private static final int ENTRY_BYTES = 2560;

    private static final int DEPENDENCY_BYTES = 384;
    private static final int NODE_BYTES = 19;
    private static final int ATTRIBUTE_BYTES = 96;
    private static final int NAMESPACE_MAP_BYTES = 128;

    /** The size of a character in the widest of Saxon's string representations. */
    private static final int CHARACTER_BYTES = 3;

    /** Saxon stores text in segments of this many characters, each as wide as the widest character in its segment. */
    private static final int SEGMENT_LENGTH = 65_536;

    private static final int STYLESHEET_BASE_BYTES = 48 * 1024;
    private static final int STYLESHEET_BYTES_PER_SOURCE_BYTE = 30;

    private HeapSizeEstimator() {}

    public static long estimateBytes(LoadResult<?> loaded) {
        long bytes =
                ENTRY_BYTES + (long) DEPENDENCY_BYTES * loaded.dependencies().size();
        if (loaded.value() instanceof XdmNode document
                && document.getUnderlyingNode().getTreeInfo() instanceof TinyTree tree) {
            return bytes + estimateBytes(tree);
        }
        long sourceBytes = loaded.dependencies().stream()
                .map(FileDependency::version)
                .filter(Objects::nonNull)
                .mapToLong(FileVersion::size)
                .sum();
        return loaded.value() == null ? bytes : bytes + STYLESHEET_BASE_BYTES + estimateCompiledBytes(sourceBytes);
    }

    /** Estimates the compiled size of {@code sourceBytes} of XSLT. */
    public static long estimateCompiledBytes(long sourceBytes) {
        return sourceBytes * STYLESHEET_BYTES_PER_SOURCE_BYTE;
    }

    /** The file size is a poor estimate: markup grows by up to 9 times, and entities by any factor. */
    private static long estimateBytes(TinyTree tree) {
        long characterCount = tree.getCommentBuffer().length();
        for (int i = 0; i < tree.getNumberOfAttributes(); i++) {
            characterCount += tree.getAttributeValueArray()[i].length();
        }
        return estimateBytes(tree.getCharacterBuffer())
                + characterCount * CHARACTER_BYTES
                + (long) NODE_BYTES * tree.getNodeKindArray().length
                + (long) ATTRIBUTE_BYTES * tree.getNumberOfAttributes()
                + (long) NAMESPACE_MAP_BYTES * tree.getNumberOfNamespaces();
    }

    /** The last segment grows by doubling, so it may be half empty. */
    private static long estimateBytes(LargeTextBuffer text) {
        long bytes = 0;
        for (int start = 0; start < text.length(); start += SEGMENT_LENGTH) {
            long capacity = Math.min(2L * (text.length() - start), SEGMENT_LENGTH);
            bytes += capacity * text.substring(start, start + 1).getWidth() / Byte.SIZE;
        }
        return bytes;
    }
}
