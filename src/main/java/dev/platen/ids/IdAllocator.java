package dev.platen.ids;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/**
 * Hi/lo allocation for one ID class. The reserved IDs form a linked list of blocks. An allocation atomically increments
 * the current block's cursor, and a compare-and-set advances to the successor. A successor is requested once and is
 * retried on the fetcher thread until it succeeds, so at most one fetch per class is in flight.
 *
 * <p>The monitor only prevents a block from being appended while the floor is raised. It is never held by an allocation
 * or during a database call.
 *
 * <p>Guarantees: no ID is allocated twice, no reservation joins a caller's transaction, and no caller waits while enough
 * IDs are available.
 */
final class IdAllocator {

    private static final Logger log = LoggerFactory.getLogger(IdAllocator.class);

    static final int MAX_BLOCK_SIZE = 10_000_000;

    private static final Duration MAX_INTERVAL_TO_GROW = Duration.ofMinutes(1);
    private static final Duration MIN_INTERVAL_TO_SHRINK = Duration.ofMinutes(10);
    private static final Duration RETRY_DELAY = Duration.ofMillis(250);

    private final String name;
    private final IdBlockRepository repository;
    private final ScheduledExecutorService fetcher;
    private final LongSupplier nanoClock;
    private final Duration maxWait;

    private final AtomicReference<IdBlock> currentBlock = new AtomicReference<>(new IdBlock(0, 0));
    private final AtomicLong refillCount = new AtomicLong();
    private final AtomicLong waitCount = new AtomicLong();
    private final AtomicLong timeoutCount = new AtomicLong();

    // Written only by the fetcher thread.
    private volatile long lastFetchNanos;
    private volatile @Nullable String lastError;

    @GuardedBy("this")
    private long floor;

    IdAllocator(
            String name,
            IdBlockRepository repository,
            ScheduledExecutorService fetcher,
            LongSupplier nanoClock,
            Duration maxWait) {
        this.name = name;
        this.repository = repository;
        this.fetcher = fetcher;
        this.nanoClock = nanoClock;
        this.maxWait = maxWait;
    }

    long next() {
        IdBlock block = getCurrentBlock();
        long id = block.cursor.getAndIncrement();
        return id < block.end && id != block.refillThreshold ? id : next(block, id, computeDeadline());
    }

    /**
     * Consumes no ID until {@code count} are available, so a request that times out leaves them to smaller requests.
     */
    long[] next(int count) {
        long deadlineNanos = computeDeadline();
        IdBlock block = getCurrentBlock();
        for (long missingCount = count - block.getRemaining(); missingCount > 0; missingCount -= block.getRemaining()) {
            block = awaitSuccessor(block, missingCount, deadlineNanos);
        }
        long[] ids = new long[count];
        for (int i = 0; i < count; i++) {
            block = getCurrentBlock();
            ids[i] = next(block, block.cursor.getAndIncrement(), deadlineNanos);
        }
        return ids;
    }

    private long next(IdBlock block, long id, long deadlineNanos) {
        while (id >= block.end) {
            currentBlock.compareAndSet(block, awaitSuccessor(block, 1, deadlineNanos));
            block = getCurrentBlock();
            id = block.cursor.getAndIncrement();
        }
        if (id == block.refillThreshold) {
            requestRefill(block, 1);
        }
        return id;
    }

    /** Requests the first block, unless it has been requested already. */
    void prefetchFirstBlock() {
        IdBlock block = getCurrentBlock();
        if (block.getSize() == 0) {
            requestRefill(block, 1);
        }
    }

    synchronized void skipPast(long id) {
        floor = Math.max(floor, id + 1);
        streamBlocks().forEach(this::applyFloor);
    }

    private synchronized void applyFloor(IdBlock block) {
        if (block.cursor.accumulateAndGet(floor, Math::max) > block.refillThreshold) {
            requestRefill(block, 1);
        }
    }

    private IdBlock awaitSuccessor(IdBlock block, long minSize, long deadlineNanos) {
        if (!block.successor.isDone()) {
            waitCount.incrementAndGet();
            requestRefill(block, minSize);
        }
        try {
            return block.successor.get(deadlineNanos - System.nanoTime(), NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IdsUnavailableException("Interrupted while waiting for IDs of class \"" + name + "\".");
        } catch (TimeoutException | ExecutionException e) {
            timeoutCount.incrementAndGet();
            throw new IdsUnavailableException("Timed out reserving IDs of class \"%s\" (platen.ids.wait=%dms): %s"
                    .formatted(
                            name,
                            maxWait.toMillis(),
                            Objects.requireNonNullElse(lastError, "no response from the database")));
        }
    }

    private void requestRefill(IdBlock predecessor, long minSize) {
        if (predecessor.successorRequested.compareAndSet(false, true)) {
            scheduleFetch(predecessor, Math.max(minSize, computeNextBlockSize(predecessor)), Duration.ZERO);
        }
    }

    /** Adapts the block size to demand, so that the reserved IDs last for minutes at any allocation rate. */
    private long computeNextBlockSize(IdBlock predecessor) {
        long elapsedNanos = nanoClock.getAsLong() - lastFetchNanos;
        if (elapsedNanos < MAX_INTERVAL_TO_GROW.toNanos()) {
            return Math.min(MAX_BLOCK_SIZE, predecessor.getSize() * 2);
        }
        return elapsedNanos > MIN_INTERVAL_TO_SHRINK.toNanos() ? predecessor.getSize() / 2 : predecessor.getSize();
    }

    private void scheduleFetch(IdBlock predecessor, long size, Duration delay) {
        var unused = fetcher.schedule(() -> fetchBlock(predecessor, size), delay.toMillis(), MILLISECONDS);
    }

    private void fetchBlock(IdBlock predecessor, long size) {
        IdBlock block;
        try {
            // The predecessor's end is a lower bound, so this process repeats no ID if the table is restored from a
            // backup.
            block = repository.reserveBlock(name, Math.max(getFloor(), predecessor.end), size);
        } catch (RuntimeException | Error e) {
            // Scheduled first, because logging can fail too. The executor has one thread, so the retry runs after this.
            scheduleFetch(predecessor, size, RETRY_DELAY);
            String cause =
                    String.valueOf(NestedExceptionUtils.getMostSpecificCause(e).getMessage());
            if (lastError == null && !fetcher.isShutdown()) {
                log.warn(
                        "Cannot reserve IDs of class {}, with {} remaining; retrying: {}", name, getRemaining(), cause);
            }
            lastError = cause;
            return;
        }
        if (lastError != null) {
            log.info("Reserved IDs of class {} again", name);
            lastError = null;
        }
        lastFetchNanos = nanoClock.getAsLong();
        refillCount.incrementAndGet();
        appendBlock(predecessor, block);
    }

    private synchronized void appendBlock(IdBlock predecessor, IdBlock block) {
        applyFloor(block);
        predecessor.successor.complete(block);
    }

    private synchronized long getFloor() {
        return floor;
    }

    private IdBlock getCurrentBlock() {
        return Objects.requireNonNull(currentBlock.get());
    }

    private long computeDeadline() {
        return System.nanoTime() + maxWait.toNanos();
    }

    private Stream<IdBlock> streamBlocks() {
        return Stream.iterate(getCurrentBlock(), Objects::nonNull, block -> block.successor.getNow(null));
    }

    private long getRemaining() {
        return streamBlocks().mapToLong(IdBlock::getRemaining).sum();
    }

    IdClassDescriptor toDescriptor() {
        List<IdBlock> chain = streamBlocks().toList();
        IdBlock block =
                chain.stream().filter(b -> b.getRemaining() > 0).findFirst().orElse(chain.get(chain.size() - 1));
        return new IdClassDescriptor(
                name,
                block.getSize() == 0 ? null : new IdClassDescriptor.Range(block.first, block.end - 1, block.getSize()),
                getRemaining(),
                refillCount.get(),
                waitCount.get(),
                timeoutCount.get(),
                lastError);
    }
}
