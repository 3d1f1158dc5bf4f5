package dev.platen.accounts.credentials;

import static dev.platen.accounts.AccountsContract.getOutcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PasswordHasherTest {

    @Test
    void verifiesEntireLongPasswordAfterNormalization() {
        String hash = PasswordHasher.hashPassword("é".repeat(100) + "a");

        assertThat(PasswordHasher.matches("e\u0301".repeat(100) + "a", hash)).isTrue();
        assertThat(PasswordHasher.matches("é".repeat(100) + "b", hash)).isFalse();
    }

    @Test
    void neverMatchesPlaintextStoredPassword() {
        assertThat(PasswordHasher.matches("plain text", "plain text")).isFalse();
    }

    @Test
    void limitsConcurrentAndQueuedHashing() {
        PasswordHashingLimiter limiter = new PasswordHashingLimiter(1, 2, Duration.ofMinutes(1));
        CompletableFuture<String> finish = new CompletableFuture<>();
        AtomicInteger startedCount = new AtomicInteger();
        List<String> outcomes = new CopyOnWriteArrayList<>();
        Runnable hashing = () -> limiter.run(() -> startedCount.incrementAndGet() + finish.join());
        for (int i = 0; i < 5; i++) {
            new Thread(() -> outcomes.add(getOutcome(hashing))).start();
        }

        await().until(() -> outcomes.size() == 2 && startedCount.get() > 0);
        assertThat(startedCount).hasValue(1);
        finish.complete("");

        await().until(() -> outcomes.size() == 5);
        assertThat(outcomes).containsExactly("busy", "busy", "done", "done", "done");
    }
}
