package dev.platen.memory;

/**
 * The default share of the maximum heap for each consumer whose size depends on traffic. The shares total at most
 * 75%. The remainder holds the JVM's and Spring's objects, the application, and running renders and
 * refreshes, which {@link HeapGuard} bounds.
 */
public enum HeapBudget {
    CONTENT_DOCUMENTS(5),
    CONTENT_STYLESHEETS(2),
    PAGE_CACHE(4, 64),
    RESULT_DOCUMENTS(1),
    SOURCE_CACHE(4),
    RESPONSES_IN_TRANSIT(4),
    SOCKET_WRITE_BUFFERS(1),
    UPSTREAM_RESOURCES(1),
    /** Released by the garbage collector when the heap is exhausted; see {@link HeapGuard}. */
    RESERVE(2, 32);

    public static final long MAX_HEAP_BYTES = Runtime.getRuntime().maxMemory();

    private static final int TOTAL_SHARES = 32;

    private final int shares;
    private final long maxBytes;

    HeapBudget(int shares) {
        this(shares, Integer.MAX_VALUE);
    }

    HeapBudget(int shares, long maxMegabytes) {
        this.shares = shares;
        this.maxBytes = maxMegabytes << 20;
    }

    public long getBytes() {
        return getBytes(MAX_HEAP_BYTES);
    }

    public long getBytes(long maxHeapBytes) {
        return Math.min(maxHeapBytes / TOTAL_SHARES * shares, maxBytes);
    }
}
