package dev.platen.memory;

/** A task was aborted because the heap was exhausted. Its memory is free again, and the process is intact. */
public final class HeapExhaustedException extends RuntimeException {

    private final String file;

    HeapExhaustedException(String file) {
        super(
                "out of memory (max heap=%d MB); process less data or raise the maximum heap size (-Xmx)"
                        .formatted(HeapBudget.MAX_HEAP_BYTES >> 20),
                null,
                false,
                false);
        this.file = file;
    }

    /** The path of the file that was being loaded or rendered. */
    public String getFile() {
        return file;
    }
}
