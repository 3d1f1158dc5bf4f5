package dev.platen.database.pool;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * Sets the session variables of each new MySQL connection. The driver's {@code sessionVariables} property would replace
 * the one in a user's URL.
 */
public final class MySqlSessionDataSource extends DelegatingDataSource {

    private final OptionalSessionSetup groupConcatStep =
            new OptionalSessionSetup("GROUP_CONCAT is truncated at the server's group_concat_max_len");

    public MySqlSessionDataSource(DataSource driver) {
        super(driver);
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection connection = super.getConnection();
        // By default MySQL truncates GROUP_CONCAT at 1,024 bytes, with only a warning.
        groupConcatStep.executeStatements(
                connection,
                jdbc -> jdbc.sql("SET SESSION group_concat_max_len = 4294967295")
                        .update());
        return connection;
    }
}
