package dev.platen.render;

import dev.platen.xml.saxon.Transformation;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The deadline of one render. The rendering thread creates it; only the watchdog thread calls {@link #enforce}. */
public final class RenderDeadline {

    /** How long a cancelled render has to reach a checkpoint before it counts as stuck. */
    private static final long GRACE_NANOS = Duration.ofMillis(500).toNanos();

    /** The additional time for all compilations of one render. It is limited, because a static expression can loop. */
    private static final long COMPILATION_NANOS = Duration.ofMinutes(2).toNanos();

    /** Written only by the thread that renders. */
    private volatile long deadlineNanos;

    private long remainingCompilationNanos = COMPILATION_NANOS;
    private final Runnable onStuck;
    private volatile @Nullable Transformation watchedTransformation;
    private volatile boolean stuck;
    private volatile boolean expired;

    /** {@code deadlineNanos} is a {@link System#nanoTime} value. */
    RenderDeadline(long deadlineNanos, Runnable onStuck) {
        this.deadlineNanos = deadlineNanos;
        this.onStuck = onStuck;
    }

    /** Null releases the previous transformation, and the documents that it references. */
    void watchTransformation(@Nullable Transformation transformation) {
        watchedTransformation = transformation;
        if (expired && transformation != null) {
            transformation.cancel();
        }
    }

    /** Cancels the render before its deadline. No later call of {@link #enforce} is needed. */
    void expire() {
        expired = true;
        Transformation transformation = watchedTransformation;
        if (transformation != null) {
            transformation.cancel();
        }
    }

    /** Runs {@code compilation}, and postpones the deadline by its duration. */
    <T> T runCompilation(Supplier<T> compilation) {
        long previousDeadlineNanos = deadlineNanos;
        long startNanos = System.nanoTime();
        deadlineNanos = previousDeadlineNanos + remainingCompilationNanos;
        try {
            return compilation.get();
        } finally {
            long durationNanos = Math.min(System.nanoTime() - startNanos, remainingCompilationNanos);
            remainingCompilationNanos -= durationNanos;
            deadlineNanos = previousDeadlineNanos + durationNanos;
        }
    }

    public void enforce() {
        Transformation transformation = watchedTransformation;
        if (transformation != null && hasPassed()) {
            transformation.cancel();
        }
        if (!stuck && System.nanoTime() - deadlineNanos > GRACE_NANOS) {
            stuck = true;
            // onStuck writes to a client and may block, which must not delay the watchdog.
            new Thread(onStuck, "stuck-render").start();
        }
    }

    boolean hasPassed() {
        return System.nanoTime() - deadlineNanos > 0;
    }

    public boolean isStuck() {
        return stuck;
    }
}
