package dev.platen.cluster;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.support.JdbcUtils;

/** Sets a network timeout far below the driver's default, so that the poller reconnects soon after a failover. */
final class NetworkTimeoutDataSource extends DelegatingDataSource {

    private static final int TIMEOUT_MILLIS = 5_000;

    NetworkTimeoutDataSource(DataSource pool) {
        super(pool);
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection connection = super.getConnection();
        try {
            connection.setNetworkTimeout(Runnable::run, TIMEOUT_MILLIS);
            return connection;
        } catch (SQLException e) {
            JdbcUtils.closeConnection(connection);
            throw e;
        }
    }
}
