package dev.platen.xml.saxon;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SenderNameQuotaTest {

    private final SenderNameQuota quota = new SenderNameQuota();

    @Test
    void senderAtItsQuotaDoesNotAffectAnother() {
        assertThat(quota.tryCharge("first", 0.5, 1)).isTrue();

        assertThat(quota.tryCharge("first", 0.001, 1)).isFalse();
        assertThat(quota.tryCharge("second", 0.05, 8)).isTrue();
    }

    @Test
    void reloadIsDueBeforeSmallDocumentsAreRejected() {
        assertThat(quota.isReloadDue()).isFalse();
        for (int i = 0; i < 300; i++) {
            assertThat(quota.tryCharge("sender", 0.001, 8)).isTrue();
        }
        assertThat(quota.isReloadDue()).isTrue();
    }
}
