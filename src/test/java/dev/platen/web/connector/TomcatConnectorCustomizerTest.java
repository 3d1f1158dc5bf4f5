package dev.platen.web.connector;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TomcatConnectorCustomizerTest {

    @ParameterizedTest
    @CsvSource({"16, 1024, 16", "512, 1024, 64", "1, 1024, 8", "512, -1, 8"})
    void dividesWriteBufferBudgetAmongConnections(long budgetMegabytes, int maxConnections, int expectedKilobytes) {
        assertThat(TomcatConnectorCustomizer.computeWriteBufferBytes(budgetMegabytes << 20, maxConnections))
                .isEqualTo(expectedKilobytes << 10);
    }
}
