package dev.platen.accounts.credentials;

import dev.platen.accounts.credentials.AccountException.Reason;
import dev.platen.concurrency.ConcurrencyLimiter;
import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/**
 * A bulkhead for password hashing. Bounds the number of running and of queued tasks, and ensures that none of them
 * holds a transaction's connection.
 */
public final class PasswordHashingLimiter {

    private final ConcurrencyLimiter limiter;
    private final Duration maxWait;

    PasswordHashingLimiter(int maxConcurrent, int maxWaiting, Duration maxWait) {
        this.limiter = new ConcurrencyLimiter(maxConcurrent, maxWaiting);
        this.maxWait = maxWait;
    }

    /** Leaves 50% of the cores, and most request threads, for pages. */
    public static PasswordHashingLimiter forAvailableProcessors() {
        return new PasswordHashingLimiter(
                Math.max(1, Runtime.getRuntime().availableProcessors() / 2), 50, Duration.ofSeconds(10));
    }

    <T> T run(Supplier<T> task) {
        Assert.state(
                !TransactionSynchronizationManager.isActualTransactionActive(),
                "Verify passwords before the transaction begins, and apply the PendingAccountChange inside it");
        if (!limiter.tryAcquire(maxWait)) {
            throw new AccountException(Reason.BUSY);
        }
        try {
            return task.get();
        } finally {
            limiter.release();
        }
    }
}
