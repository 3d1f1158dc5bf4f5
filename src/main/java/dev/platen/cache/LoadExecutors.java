package dev.platen.cache;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * The executors of one {@link CacheRegion}. They are bulkheads: a blocked region delays no other region, and a reader's
 * load never queues behind background reloads. Either executor may reject a task.
 */
public record LoadExecutors(Executor foreground, Executor background) {

    private static final int QUEUE_CAPACITY = 256;

    /** Creates executors whose idle threads time out, so they need no shutdown. */
    public static LoadExecutors createBounded(String name, int threadCount) {
        return new LoadExecutors(
                createExecutor(name + "-load-", threadCount),
                createExecutor(name + "-reload-", Math.max(1, threadCount / 2)));
    }

    private static Executor createExecutor(String prefix, int threadCount) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threadCount,
                threadCount,
                10,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(QUEUE_CAPACITY),
                createDaemonThreadFactory(prefix));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    static CustomizableThreadFactory createDaemonThreadFactory(String prefix) {
        CustomizableThreadFactory threadFactory = new CustomizableThreadFactory(prefix);
        threadFactory.setDaemon(true);
        return threadFactory;
    }
}
