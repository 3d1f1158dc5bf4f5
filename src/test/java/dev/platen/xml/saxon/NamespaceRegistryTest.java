package dev.platen.xml.saxon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.memory.HeapGuard;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import net.sf.saxon.om.NamespaceUri;
import org.junit.jupiter.api.Test;

class NamespaceRegistryTest {

    private static boolean hasStableIdentity(NamespaceUri expected) {
        for (int i = 0; i < 10_000; i++) {
            if (!NamespaceUri.of(expected.toString()).equals(expected)) {
                return false;
            }
        }
        return true;
    }

    @Test
    void preservesIdentityOfLiveUriDuringSweep() {
        assertThat(NamespaceRegistry.admitUri("")).isTrue();
        NamespaceUri liveUri = NamespaceUri.of("urn:example:unpinned");
        CompletableFuture<Void> sweeps = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 3; i++) {
                await().atMost(Duration.ofMinutes(1)).until(NamespaceRegistry::trySweepUnreferencedUris);
            }
        });

        while (!sweeps.isDone()) {
            assertThat(HeapGuard.runTask("page.xml", () -> hasStableIdentity(liveUri)))
                    .isTrue();
        }

        sweeps.join();
    }
}
