package dev.platen.database.h2;

import dev.platen.database.DatabaseConnectionDetails;
import dev.platen.testing.TempDatabase;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.h2.store.fs.FileBaseDefault;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;

/** An H2 file system over real files that lets a test observe or fail each write. H2 instantiates it by reflection. */
public final class FaultInjectingFilePath extends FilePathWrapper {

    interface Listener {
        /** Called before each half of a write, so that a listener also sees torn writes. */
        default void beforeWrite(long endOffset) throws IOException {}

        default void afterSync() throws IOException {}
    }

    private static final String SCHEME = "faults";
    private static final Map<Path, Listener> LISTENERS = new ConcurrentHashMap<>();

    /** The database in {@code directory/platen.mv.db}. */
    static TempDatabase createDatabase(Path directory, Listener listener) {
        FilePath.register(new FaultInjectingFilePath());
        LISTENERS.put(directory, listener);
        return new TempDatabase(
                new DatabaseConnectionDetails("jdbc:h2:" + SCHEME + ":" + directory.resolve("platen"), "", ""));
    }

    @Override
    public String getScheme() {
        return SCHEME;
    }

    @Override
    public FileChannel open(String mode) throws IOException {
        Listener listener = LISTENERS.get(Path.of(getBase().toString()).getParent());
        FileChannel file = getBase().open(mode);
        return new FileBaseDefault() {
            @Override
            public synchronized int write(ByteBuffer source, long position) throws IOException {
                int length = source.remaining();
                for (int offset : new int[] {0, length / 2}) {
                    ByteBuffer half = source.slice(offset, offset == 0 ? length / 2 : length - offset);
                    listener.beforeWrite(position + offset + half.remaining());
                    file.write(half, position + offset);
                }
                source.position(source.limit());
                return length;
            }

            @Override
            public void force(boolean metadata) throws IOException {
                listener.afterSync();
            }

            @Override
            public synchronized int read(ByteBuffer destination, long position) throws IOException {
                return file.read(destination, position);
            }

            @Override
            public long size() throws IOException {
                return file.size();
            }

            @Override
            public FileLock tryLock(long position, long size, boolean shared) throws IOException {
                return file.tryLock(position, size, shared);
            }

            @Override
            protected void implTruncate(long size) throws IOException {
                file.truncate(size);
            }

            @Override
            protected void implCloseChannel() throws IOException {
                file.close();
            }
        };
    }
}
