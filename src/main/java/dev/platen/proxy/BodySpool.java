package dev.platen.proxy;

import dev.platen.digest.Digests;
import dev.platen.memory.HeapGuard;
import dev.platen.memory.SpillFile;
import dev.platen.xml.XmlLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.Supplier;

/**
 * Stores the bodies that one request reads before it borrows a renderer: {@link #MAX_HEAP_BYTES} in the heap and the
 * rest in a temporary file, so that concurrent large documents cannot exhaust the heap. Not thread-safe.
 */
final class BodySpool implements AutoCloseable {

    private static final int MAX_HEAP_BYTES = 256 * 1024;
    private static final long MAX_TOTAL_BYTES = 2 * XmlLimits.MAX_FILE_SIZE.toBytes();
    private static final int BLOCK_BYTES = 64 * 1024;

    /** The bytes of one response. */
    record Body(long size, Supplier<InputStream> opener) {
        static Body of(byte[] bytes) {
            return new Body(bytes.length, () -> new ByteArrayInputStream(bytes));
        }

        /** Returns a copy that remains readable after the spool is closed. */
        Body copyToHeap() throws IOException {
            return of(opener.get().readAllBytes());
        }

        String computeSha256Hex() throws IOException {
            MessageDigest digest = Digests.createSha256();
            opener.get().transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return HexFormat.of().formatHex(digest.digest());
        }
    }

    private final Path directory;
    private int remainingHeapBytes = MAX_HEAP_BYTES;
    private final SpillFile file;
    private long fileSize;

    BodySpool(Path directory) {
        this.directory = directory;
        this.file = new SpillFile(directory, "platen-proxy");
    }

    /**
     * Reads {@code body} to its end.
     *
     * @throws IOException if {@code body} fails
     * @throws UncheckedIOException if the temporary file fails, which is not an error of the upstream
     */
    Body readBody(InputStream body) throws IOException {
        byte[] head = body.readNBytes(remainingHeapBytes + 1);
        if (head.length <= remainingHeapBytes) {
            remainingHeapBytes -= head.length;
            return Body.of(head);
        }
        long start = fileSize;
        InputStream input = new SequenceInputStream(new ByteArrayInputStream(head), body);
        byte[] block = new byte[BLOCK_BYTES];
        for (int count = input.read(block); count >= 0; count = input.read(block)) {
            fileSize += count;
            if (fileSize - start > XmlLimits.MAX_FILE_SIZE.toBytes() || fileSize > MAX_TOTAL_BYTES) {
                throw UpstreamException.badGateway("the XML exceeds the limit of %d MB per document or %d MB per page"
                        .formatted(XmlLimits.MAX_FILE_SIZE.toMegabytes(), MAX_TOTAL_BYTES >> 20));
            }
            appendToFile(ByteBuffer.wrap(block, 0, count));
        }
        FileChannel channel = file.getChannel();
        long size = fileSize - start;
        return new Body(size, () -> openRange(channel, start, size));
    }

    private void appendToFile(ByteBuffer block) {
        try {
            file.appendBytes(block);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write a proxied document to a temporary file in " + directory, e);
        }
    }

    private static InputStream openRange(FileChannel channel, long start, long size) {
        return new BlockInputStream() {
            private long readCount;

            @Override
            public int read(byte[] buffer, int offset, int count) throws IOException {
                if (readCount == size) {
                    return -1;
                }
                // A parser is the reader, and its tree may not fit in the heap.
                HeapGuard.checkHeap();
                int length = (int) Math.min(count, size - readCount);
                int blockCount = channel.read(ByteBuffer.wrap(buffer, offset, length), start + readCount);
                readCount += blockCount;
                return blockCount;
            }
        };
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
