package dev.platen.ids;

import org.jspecify.annotations.Nullable;

/**
 * The state of one ID class in this process.
 *
 * @param block the block that IDs are allocated from; null before the first reservation
 * @param remaining the available IDs, in that block and in prefetched blocks
 * @param refills the number of blocks reserved since startup
 * @param waits how many times a caller waited for a block
 * @param timeouts how many of those waits timed out
 * @param lastError the latest error of the fetch that is being retried
 */
record IdClassDescriptor(
        String name,
        @Nullable Range block,
        long remaining,
        long refills,
        long waits,
        long timeouts,
        @Nullable String lastError) {

    record Range(long first, long last, long size) {}
}
