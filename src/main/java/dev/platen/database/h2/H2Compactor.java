package dev.platen.database.h2;

import java.util.HashMap;
import java.util.Map;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.RandomAccessStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Checkpoints and incrementally compacts an open H2 file. {@code WRITE_DELAY=0} disables H2's own thread for this, and
 * H2 has no SQL statement that compacts an open database. Not thread-safe.
 *
 * <p>A checkpoint forces the file to disk and pins that version, so H2 overwrites none of its chunks until the next
 * checkpoint. That replaces H2's retention time, which retains 45 seconds of dead chunks and assumes that the operating
 * system has flushed by then. Compaction rewrites the live pages of sparse chunks, then moves chunks into the gaps.
 */
final class H2Compactor implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(H2Compactor.class);

    /** H2 can record a chunk as dead one commit late, and recovery rejects a commit that lacks a live chunk. */
    private static final int RETAINED_VERSION_COUNT = 5;

    private static final int MIN_FILL_PERCENT = 50;
    private static final int MIN_RECLAIMABLE_BYTES = 512 * 1024;
    private static final int RESERVED_BYTES_PER_COMMIT = 64 * 1024;
    private static final int MAX_REWRITE_BYTES = 4 * 1024 * 1024;
    private static final int MAX_MOVE_BYTES = 16 * 1024 * 1024;
    private static final int MAX_STEPS_WITHOUT_PROGRESS = 8;

    private final MVStore store;
    private final RandomAccessStore file;
    private final H2WriteLock writeLock;

    private MVStore.TxCounter checkpoint;
    private long lastStepVersion;
    private long lastCompactionVersion;
    private long minFootprintBytes = Long.MAX_VALUE;
    private int stepsWithoutProgress;

    H2Compactor(MVStore store, H2WriteLock writeLock) {
        this.writeLock = writeLock;
        this.store = store;
        this.file = (RandomAccessStore) store.getFileStore();
        store.sync();
        releaseDeadChunks(store);
        this.checkpoint = store.registerVersionUsage();
        this.lastStepVersion = store.getCurrentVersion();
    }

    /** Writes empty commits until the chunks that are dead now have left the retained versions. */
    static void releaseDeadChunks(MVStore store) {
        store.setRetentionTime(0);
        store.setVersionsToKeep(RETAINED_VERSION_COUNT);
        for (int i = 0; i <= RETAINED_VERSION_COUNT; i++) {
            store.setStoreVersion(store.getStoreVersion());
            store.commit();
        }
    }

    /** Does a bounded amount of work, and none if the file is compact and unchanged. */
    void runStep() {
        long commitCount = store.getCurrentVersion() - lastStepVersion;
        if (checkpoint.version != store.getCurrentVersion()) {
            advanceCheckpoint();
        }
        store.executeFilestoreOperation(file::dropUnusedChunks);
        trackProgress(commitCount);
        if (stepsWithoutProgress < MAX_STEPS_WITHOUT_PROGRESS) {
            // The next commits reuse this much space, so reclaiming it would be wasted work.
            compactFile(MIN_RECLAIMABLE_BYTES + commitCount * RESERVED_BYTES_PER_COMMIT);
        }
        lastStepVersion = store.getCurrentVersion();
    }

    private void advanceCheckpoint() {
        MVStore.TxCounter obsolete = store.registerVersionUsage();
        try {
            writeLock.runExclusively(store::commit); // The registered version may still be in the middle of its write.
            store.sync();
            MVStore.TxCounter synced = obsolete;
            obsolete = checkpoint;
            checkpoint = synced;
        } finally {
            store.deregisterVersionUsage(obsolete);
        }
    }

    private void trackProgress(long commitCount) {
        long footprintBytes = file.size() + getAllocatedBytes();
        if (commitCount > 0 || footprintBytes < minFootprintBytes) {
            minFootprintBytes = footprintBytes;
            stepsWithoutProgress = 0;
        } else if (stepsWithoutProgress < MAX_STEPS_WITHOUT_PROGRESS) {
            stepsWithoutProgress++;
        }
    }

    private void compactFile(long reservedBytes) {
        long fileBytes = file.size();
        long allocatedBytes = getAllocatedBytes();
        long liveBytes = allocatedBytes * file.getChunksFillRate() / 100;
        boolean rewrite = isSparse(liveBytes, allocatedBytes, MIN_RECLAIMABLE_BYTES);
        boolean move = isSparse(allocatedBytes, fileBytes, reservedBytes);
        // While a long query retains the chunks of the last compaction, another one would only grow the file.
        if (!(rewrite || move) || getOldestRetainedVersion() < lastCompactionVersion) {
            return;
        }
        log.debug("Compaction started (fileBytes={}, liveBytes={}, move={})", fileBytes, liveBytes, move);
        writeLock.runExclusively(() -> {
            if (move) {
                file.compactMoveChunks(100, MAX_MOVE_BYTES, store);
            }
            if (rewrite) {
                store.compact(MIN_FILL_PERCENT, MAX_REWRITE_BYTES);
            }
            lastCompactionVersion = store.getCurrentVersion();
            releaseDeadChunks(store);
        });
        log.debug("Compaction finished (fileBytes={})", file.size());
    }

    private static boolean isSparse(long usedBytes, long totalBytes, long reservedBytes) {
        return usedBytes * 100 < totalBytes * MIN_FILL_PERCENT && totalBytes - usedBytes > reservedBytes;
    }

    private long getAllocatedBytes() {
        return file.size() * file.getFillRate() / 100;
    }

    private long getOldestRetainedVersion() {
        Map<String, String> info = new HashMap<>();
        store.populateInfo(info::put);
        return Long.parseLong(info.getOrDefault("info.OLDEST_VERS_TO_KEEP", "0"));
    }

    @Override
    public void close() {
        store.deregisterVersionUsage(checkpoint);
    }
}
