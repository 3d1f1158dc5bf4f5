package dev.platen.render.pool;

/** Statistics of the server's request threads, on which requests wait for a renderer. */
public interface RequestThreadPoolStats {

    /** For commands, which have no request threads to exhaust. */
    RequestThreadPoolStats UNBOUNDED = new RequestThreadPoolStats() {
        @Override
        public int getMaxThreads() {
            return Integer.MAX_VALUE;
        }

        @Override
        public int getQueuedRequestCount() {
            return 0;
        }
    };

    int getMaxThreads();

    /** The number of requests that are waiting for a thread. */
    int getQueuedRequestCount();
}
