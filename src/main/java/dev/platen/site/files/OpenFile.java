package dev.platen.site.files;

import dev.platen.xml.FileVersion;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One version of a content file, held open so that it stays readable after the file is replaced or deleted. */
public final class OpenFile implements Closeable {

    private static final int MAX_OPEN_ATTEMPTS = 1_000;

    private final String path;
    private final FileVersion version;
    private final FileChannel channel;

    private OpenFile(String path, FileVersion version, FileChannel channel) {
        this.path = path;
        this.version = version;
        this.channel = channel;
    }

    /**
     * Opens the current version of {@code path}, or returns null if there is no such file. Java cannot read the
     * attributes of an open file, so they are read by name before and after opening, until both readings agree.
     */
    public static @Nullable OpenFile openCurrentVersion(LiveContentFiles content, String path) throws IOException {
        for (int attempt = 0; attempt < MAX_OPEN_ATTEMPTS; attempt++) {
            FileVersion version = content.pollVersion(path);
            if (version == null) {
                return null;
            }
            FileChannel channel;
            try {
                channel = FileChannel.open(LiveContentFiles.getFile(version));
            } catch (NoSuchFileException deletedMeanwhile) {
                continue;
            }
            boolean verified = false;
            try {
                verified = version.equals(content.pollVersion(path)) && channel.size() == version.size();
            } finally {
                if (!verified) {
                    channel.close();
                }
            }
            if (verified) {
                return new OpenFile(path, version, channel);
            }
        }
        throw new IOException(path + " changed during each of " + MAX_OPEN_ATTEMPTS + " attempts to open it");
    }

    /** The path that was requested, which may be a symlink. */
    public String getPath() {
        return path;
    }

    public FileVersion getVersion() {
        return version;
    }

    public long getLastModifiedMillis() {
        return LiveContentFiles.getLastModifiedMillis(version);
    }

    /** A stream of exactly the version's size, with a position of its own. It fails if the file is truncated. */
    public InputStream openStream() {
        return new VersionStream();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private final class VersionStream extends InputStream {

        private long position;

        @Override
        public int read() throws IOException {
            byte[] buffer = new byte[1];
            return read(buffer, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(buffer[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            Objects.checkFromIndexSize(offset, length, buffer.length);
            if (length == 0) {
                return 0;
            }
            if (position == version.size()) {
                return -1;
            }
            int limit = (int) Math.min(length, version.size() - position);
            int byteCount = channel.read(ByteBuffer.wrap(buffer, offset, limit), position);
            if (byteCount < 0) {
                throw new IOException("%s was truncated while being read (position=%d, size=%d)"
                        .formatted(path, position, version.size()));
            }
            position += byteCount;
            return byteCount;
        }

        @Override
        public long skip(long byteCount) {
            long skipped = Math.max(0, Math.min(byteCount, version.size() - position));
            position += skipped;
            return skipped;
        }
    }
}
