package dev.platen.testing;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs one task on several threads that start at a common barrier. */
public final class ConcurrentRunner {

    private ConcurrentRunner() {}

    /** Returns each thread's result, or throws the first failure. */
    public static <T> List<T> runConcurrently(int threadCount, Callable<T> task) throws Exception {
        CyclicBarrier barrier = new CyclicBarrier(threadCount);
        Callable<T> taskAfterBarrier = () -> {
            barrier.await();
            return task.call();
        };
        ExecutorService executor = Executors.newFixedThreadPool(threadCount);
        try {
            List<T> results = new ArrayList<>();
            for (Future<T> result :
                    executor.invokeAll(Collections.nCopies(threadCount, taskAfterBarrier), 2, MINUTES)) {
                results.add(result.get());
            }
            return results;
        } finally {
            executor.shutdownNow();
        }
    }
}
