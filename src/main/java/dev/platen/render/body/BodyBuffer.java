package dev.platen.render.body;

import dev.platen.memory.SpillFile;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import org.springframework.http.HttpStatus;
import org.springframework.util.StreamUtils;
import org.springframework.util.unit.DataSize;
import org.springframework.web.server.ResponseStatusException;

/**
 * The bytes of one document. A large one is in a temporary file, so that the bodies that are being received or are
 * waiting for a renderer use little heap. Not thread-safe.
 */
public final class BodyBuffer implements Closeable {

    private static final int MAX_HEAP_BYTES = 64 * 1024;
    private static final int CHUNK_BYTES = 16 * 1024;
    private static final Path TEMP_DIRECTORY = Path.of(System.getProperty("java.io.tmpdir"));

    private final AtomicLong freeDiskBytes;
    private byte[] bytes = {};
    private final SpillFile file = new SpillFile(TEMP_DIRECTORY, "platen-body-");
    private long fileSize;

    private BodyBuffer(AtomicLong freeDiskBytes) {
        this.freeDiskBytes = freeDiskBytes;
    }

    /**
     * Reads {@code document} to its end, and decompresses it if it is a gzip file.
     *
     * @param freeDiskBytes the quota that all buffers share; reduced by this buffer's file until it is closed
     * @throws ResponseStatusException 413 above {@code maxSize}, 503 if the quota is exhausted
     * @throws IOException only if {@code document} cannot be read
     */
    public static BodyBuffer read(InputStream document, DataSize maxSize, AtomicLong freeDiskBytes) throws IOException {
        try (InputStream content = decompress(document)) {
            return readVerbatim(new SizeLimitedInputStream(content, maxSize, 0), freeDiskBytes);
        }
    }

    /** Like {@link #read}, without decompression. The caller limits the size of {@code content}. */
    public static BodyBuffer readVerbatim(InputStream content, AtomicLong freeDiskBytes) throws IOException {
        BodyBuffer buffer = new BodyBuffer(freeDiskBytes);
        try {
            buffer.fill(content);
            return buffer;
        } catch (IOException | RuntimeException | Error e) {
            buffer.close();
            throw e;
        }
    }

    /** Neither XML nor JSON can start with gzip's magic number. */
    private static InputStream decompress(InputStream document) throws IOException {
        PushbackInputStream in = new PushbackInputStream(StreamUtils.nonClosing(document), 2);
        byte[] magic = in.readNBytes(2);
        in.unread(magic);
        return magic.length == 2 && magic[0] == 0x1f && magic[1] == (byte) 0x8b ? new GZIPInputStream(in) : in;
    }

    private void fill(InputStream content) throws IOException {
        byte[] chunk = content.readNBytes(MAX_HEAP_BYTES);
        if (chunk.length < MAX_HEAP_BYTES) {
            bytes = chunk;
            return;
        }
        for (int count = chunk.length; count >= 0; count = content.read(chunk, 0, CHUNK_BYTES)) {
            appendToFile(ByteBuffer.wrap(chunk, 0, count));
        }
    }

    private void appendToFile(ByteBuffer chunk) {
        fileSize += chunk.remaining();
        if (freeDiskBytes.addAndGet(-chunk.remaining()) < 0) {
            throw new ResponseStatusException(
                    HttpStatus.SERVICE_UNAVAILABLE, "The server is receiving too many large documents. Retry.");
        }
        try {
            file.appendBytes(chunk);
        } catch (IOException e) {
            throw new UncheckedIOException("Failed to write a request body to java.io.tmpdir", e);
        }
    }

    public long getSize() {
        return bytes.length + fileSize;
    }

    /** Returns a stream from the first byte. It invalidates the previous stream. */
    public InputStream openStream() throws IOException {
        return file.isCreated()
                ? StreamUtils.nonClosing(
                        Channels.newInputStream(file.getChannel().position(0)))
                : new ByteArrayInputStream(bytes);
    }

    @Override
    public void close() throws IOException {
        freeDiskBytes.addAndGet(fileSize);
        fileSize = 0;
        file.close();
    }
}
