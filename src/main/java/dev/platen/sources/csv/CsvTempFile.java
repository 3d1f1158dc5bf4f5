package dev.platen.sources.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.cache.LoadException;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.springframework.util.unit.DataSize;

/** A complete download in a temporary file, which is deleted on close. Not thread-safe. */
public final class CsvTempFile implements AutoCloseable {

    public static final String MEDIA_TYPE = "text/csv;charset=UTF-8";

    private final String filename;
    private final FileChannel file;
    private final Runnable onClose;

    CsvTempFile(String filename, Runnable onClose) throws IOException {
        this.filename = filename;
        this.onClose = onClose;
        // On POSIX systems the file is unlinked immediately, so even a crash leaves no data on disk.
        this.file = FileChannel.open(
                Files.createTempFile("platen", ".csv"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /** Opens a writer that throws when the file would exceed {@code limit}. */
    Writer openWriter(DataSize limit) {
        OutputStream out = new FilterOutputStream(Channels.newOutputStream(file)) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (file.position() + length > limit.toBytes()) {
                    throw new LoadException(
                            "the file is larger than platen.sources.csv.max-size (" + limit.toBytes() + " bytes)");
                }
                out.write(bytes, offset, length);
            }
        };
        return new OutputStreamWriter(out, UTF_8);
    }

    public String getFilename() {
        return filename;
    }

    public long getSize() throws IOException {
        return file.size();
    }

    public void copyTo(OutputStream out) throws IOException {
        Channels.newInputStream(file.position(0)).transferTo(out);
    }

    @Override
    public void close() throws IOException {
        try {
            file.close();
        } finally {
            onClose.run();
        }
    }
}
