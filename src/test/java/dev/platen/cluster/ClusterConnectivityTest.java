package dev.platen.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLTransientConnectionException;
import org.junit.jupiter.api.Test;

class ClusterConnectivityTest {

    @Test
    void reportsRootCauseMessageWithoutClassName() {
        ClusterConnectivity connectivity = new ClusterConnectivity();

        connectivity.recordFailure(
                new IllegalStateException(new SQLTransientConnectionException("The database is unavailable")));

        assertThat(connectivity.getLastError()).isEqualTo("The database is unavailable");
    }
}
