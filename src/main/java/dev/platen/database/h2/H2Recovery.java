package dev.platen.database.h2;

import java.util.HashMap;
import java.util.Optional;
import org.h2.mvstore.Chunk;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.h2.mvstore.SingleFileStore;
import org.h2.store.fs.FileUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Points the header of an H2 file at its newest commit after an unclean shutdown.
 *
 * <p>H2 writes each commit as a chunk. Its own recovery follows a chain of chunks from the file header, and silently
 * discards the commits after a broken link. A kill between a chunk's write and the header's can break the chain, and
 * H2 2.5.252 wrote headers that lag by one chunk. A scan of the whole file does not depend on the chain.
 */
final class H2Recovery {

    private static final Logger log = LoggerFactory.getLogger(H2Recovery.class);

    private record LastCommit(long version, long time, long headerVersion, boolean cleanShutdown) {}

    /** Unlike H2's recovery mode, which also scans, this does not replace an unreadable page with an empty one. */
    private static final class ScanningFileStore extends SingleFileStore {

        private final boolean fullScan;

        ScanningFileStore(boolean fullScan) {
            super(new HashMap<>());
            this.fullScan = fullScan;
        }

        @Override
        protected void readStoreHeader(boolean recoveryMode) {
            super.readStoreHeader(fullScan);
        }

        Optional<LastCommit> getLastCommit() {
            return Optional.<Chunk<?>>ofNullable(lastChunk)
                    .map(chunk -> new LastCommit(
                            chunk.version,
                            chunk.time,
                            DataUtils.readHexLong(storeHeader, "version", 0),
                            storeHeader.containsKey("clean")));
        }
    }

    private H2Recovery() {}

    /** @throws MVStoreException if the repaired header cannot be written */
    static void recoverFile(String fileName) {
        if (!FileUtils.exists(fileName) || FileUtils.size(fileName) == 0 || !FileUtils.canWrite(fileName)) {
            return;
        }
        Optional<LastCommit> linked = findLastCommit(fileName, false);
        if (linked.filter(LastCommit::cleanShutdown).isPresent()) {
            return;
        }
        findLastCommit(fileName, true)
                .filter(scanned -> linked.map(commit -> isNewer(scanned, commit))
                        .orElse(scanned.version() >= scanned.headerVersion()))
                .ifPresent(scanned -> {
                    try (MVStore store = openStore(new ScanningFileStore(true), fileName, false)) {
                        H2Compactor.releaseDeadChunks(store);
                    }
                    log.info("Recovered {} up to commit {} after an unclean shutdown", fileName, scanned.version());
                });
    }

    /** A chunk that an earlier recovery discarded can have a higher version, but not a later time. */
    private static boolean isNewer(LastCommit scanned, LastCommit linked) {
        return scanned.version() > linked.version() && scanned.time() >= linked.time();
    }

    /** Empty if the file is locked, encrypted or corrupt. The driver then opens it or reports the cause. */
    private static Optional<LastCommit> findLastCommit(String fileName, boolean fullScan) {
        ScanningFileStore fileStore = new ScanningFileStore(fullScan);
        try (MVStore unused = openStore(fileStore, fileName, true)) {
            return fileStore.getLastCommit();
        } catch (MVStoreException e) {
            log.debug("Cannot read {} (fullScan={})", fileName, fullScan, e);
            return Optional.empty();
        }
    }

    private static MVStore openStore(ScanningFileStore fileStore, String fileName, boolean readOnly) {
        fileStore.open(fileName, readOnly, null);
        return new MVStore.Builder()
                .adoptFileStore(fileStore)
                .autoCommitDisabled()
                .open();
    }
}
