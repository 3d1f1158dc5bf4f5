package dev.platen.export;

import dev.platen.headless.Terminal;
import java.time.Duration;

/** Prints progress: one line that is overwritten on a TTY, or periodic lines otherwise. */
final class ProgressBar implements AutoCloseable {

    private static final int WIDTH = 30;

    private final Terminal terminal;
    private final long intervalNanos;
    private long nextUpdateNanos;
    private int drawnLength;

    ProgressBar(Terminal terminal) {
        this.terminal = terminal;
        this.intervalNanos = (terminal.interactive() ? Duration.ofMillis(100) : Duration.ofSeconds(10)).toNanos();
        this.nextUpdateNanos = System.nanoTime();
    }

    /** The total may grow from call to call. */
    void showProgress(int completedCount, int totalCount) {
        if (System.nanoTime() - nextUpdateNanos < 0 && completedCount < totalCount) {
            return;
        }
        nextUpdateNanos = System.nanoTime() + intervalNanos;
        int filled = (int) ((long) WIDTH * completedCount / totalCount);
        String bar = "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + completedCount + "/" + totalCount;
        if (terminal.interactive()) {
            terminal.err().print("\r" + bar);
            drawnLength = bar.length();
        } else {
            terminal.err().println(bar);
        }
    }

    @Override
    public void close() {
        if (drawnLength > 0) {
            terminal.err().print("\r" + " ".repeat(drawnLength) + "\r");
        }
    }
}
