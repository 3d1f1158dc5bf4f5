package dev.platen.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.util.concurrent.ForkJoinWorkerThread;
import org.apache.tomcat.util.threads.TaskThread;
import org.jspecify.annotations.Nullable;

/**
 * Halts the JVM when it loses a thread that nothing replaces, so that a supervisor restarts the process. Tomcat's
 * acceptor and poller, for example, end on {@link OutOfMemoryError} and leave a port that is open but never answers.
 */
public final class FatalErrorHandler implements Thread.UncaughtExceptionHandler {

    /** The same as that of {@code -XX:+ExitOnOutOfMemoryError}. */
    static final int EXIT_CODE = 3;

    private static volatile boolean halting;

    // Allocated and resolved in advance: the handler may run with no free heap.
    private final byte[] message =
            ("FATAL: exiting with code " + EXIT_CODE + " after an uncaught error in thread ").getBytes(UTF_8);
    private final byte[] outOfMemorySuffix = (": OutOfMemoryError" + System.lineSeparator()).getBytes(UTF_8);
    private final PrintStream standardError = System.err;
    private final Class<?>[] workerThreadTypes = {TaskThread.class, ForkJoinWorkerThread.class};
    private final Class<?> errorType = Error.class;
    private final Class<?> outOfMemoryType = OutOfMemoryError.class;
    private final Runtime runtime = Runtime.getRuntime();

    /** Released before the halt, so that other threads can allocate without a collection. */
    @SuppressWarnings("UnusedVariable")
    private volatile byte @Nullable [] haltReserve = new byte[(int) HeapBudget.RESERVE.getBytes() / 8];

    /** The JVM needs its heap lock to halt. Threads that cause one full collection after another starve it. */
    static boolean isHalting() {
        return halting;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        boolean fatal = true;
        try {
            fatal = isFatal(thread, failure);
            if (fatal) {
                standardError.write(message, 0, message.length);
            } else {
                standardError.print("Exception in thread ");
            }
            String threadName = thread.getName();
            for (int index = 0; index < threadName.length(); index++) {
                standardError.write(threadName.charAt(index));
            }
            if (fatal && outOfMemoryType.isInstance(failure)) {
                // Printing a stack trace allocates, and each attempt would delay the exit by a full collection.
                standardError.write(outOfMemorySuffix, 0, outOfMemorySuffix.length);
            } else {
                standardError.print(": ");
                failure.printStackTrace(standardError);
            }
        } finally {
            if (fatal) {
                // Shutdown hooks need memory, and a graceful shutdown waits for the thread that has ended.
                halting = true;
                haltReserve = null;
                runtime.halt(EXIT_CODE);
            }
        }
    }

    boolean isFatal(Thread thread, Throwable failure) {
        for (Class<?> type : workerThreadTypes) {
            if (type.isInstance(thread)) {
                return false;
            }
        }
        return errorType.isInstance(failure)
                || thread.getName().endsWith("-Acceptor")
                || thread.getName().endsWith("-Poller");
    }
}
