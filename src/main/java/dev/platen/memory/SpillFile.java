package dev.platen.memory;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A temporary file for bytes that must not stay in the heap. The first write creates it, and closing deletes it. */
public final class SpillFile implements Closeable {

    private final Path directory;
    private final String namePrefix;
    private @Nullable FileChannel channel;

    public SpillFile(Path directory, String namePrefix) {
        this.directory = directory;
        this.namePrefix = namePrefix;
    }

    public void appendBytes(ByteBuffer bytes) throws IOException {
        if (channel == null) {
            channel = FileChannel.open(
                    Files.createTempFile(directory, namePrefix, null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }

    public boolean isCreated() {
        return channel != null;
    }

    /** Requires {@link #isCreated}. */
    public FileChannel getChannel() {
        return requireNonNull(channel);
    }

    @Override
    public void close() throws IOException {
        if (channel != null) {
            channel.close();
        }
    }
}
