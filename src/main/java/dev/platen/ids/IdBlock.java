package dev.platen.ids;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** A range of IDs that this process has reserved, linked to the next block. */
final class IdBlock {

    final long first;

    /** One past the last ID. */
    final long end;

    /** The ID at 10% of the block. Allocating it requests the successor. */
    final long refillThreshold;

    /** The next ID to allocate. It exceeds {@link #end} once the block is exhausted. */
    final AtomicLong cursor;

    final AtomicBoolean successorRequested = new AtomicBoolean();
    final CompletableFuture<IdBlock> successor = new CompletableFuture<>();

    IdBlock(long first, long end) {
        this.first = first;
        this.end = end;
        this.refillThreshold = first + getSize() / 10;
        this.cursor = new AtomicLong(first);
    }

    long getSize() {
        return end - first;
    }

    long getRemaining() {
        return Math.max(0, end - cursor.get());
    }
}
