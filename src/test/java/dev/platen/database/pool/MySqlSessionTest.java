package dev.platen.database.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.platen.database.Database;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.simple.JdbcClient;

class MySqlSessionTest {

    private final TempDatabase tempDatabase = TestDatabase.MYSQL.create();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void statementThatHitsTheNetworkTimeoutIsKilledOnTheServer(boolean sharedPool) throws SQLException {
        tempDatabase.createJdbcClient().sql("CREATE TABLE counter (n INT)").update();
        try (Database database = tempDatabase.open();
                Connection lockHolder =
                        tempDatabase.connectionDetails().createDataSource().getConnection();
                Statement lock = lockHolder.createStatement()) {
            DataSource pool = sharedPool ? database.getDataSource() : database.createDedicatedPool("background");
            lock.execute("LOCK TABLES counter WRITE");
            try (Connection connection = pool.getConnection();
                    Statement statement = connection.createStatement()) {
                connection.setNetworkTimeout(Runnable::run, 200);
                assertThatThrownBy(() -> statement.execute("INSERT INTO counter VALUES (1)"))
                        .isInstanceOf(SQLException.class);
            }

            await().until(() -> tempDatabase
                    .createJdbcClient()
                    .sql("SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE 'INSERT%'")
                    .query()
                    .singleColumn()
                    .isEmpty());
        }
        assertThat(tempDatabase
                        .createJdbcClient()
                        .sql("SELECT n FROM counter")
                        .query()
                        .singleColumn())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET_LOCK", "IS_USED_LOCK", "KILL", "SESSION wait_timeout", "group_concat_max_len"})
    @ExtendWith(OutputCaptureExtension.class)
    void keepsConnectingWhenServerRejectsSetupStatement(String rejectedSql, CapturedOutput log) throws SQLException {
        String url = tempDatabase.connectionDetails().url() + "&queryInterceptors="
                + RejectingQueryInterceptor.class.getName() + "&rejectedSql=" + rejectedSql.replace(" ", "%20");
        try (Database database = tempDatabase.open(
                Map.of("spring.datasource.url", url, "spring.datasource.hikari.maximum-pool-size", "1"))) {
            for (int orphanCount = 0; orphanCount < 2; orphanCount++) {
                try (Connection connection = database.getDataSource().getConnection();
                        Statement statement = connection.createStatement()) {
                    connection.setNetworkTimeout(Runnable::run, 50);
                    assertThatThrownBy(() -> statement.execute("DO SLEEP(5)")).isInstanceOf(SQLException.class);
                }
            }

            assertThat(JdbcClient.create(database.getDataSource())
                            .sql("SELECT 1")
                            .query(Integer.class)
                            .single())
                    .isOne();
        }
        assertThat(log).containsOnlyOnce(rejectedSql + " is not supported");
    }

    @Test
    void groupConcatIsNotTruncatedWhenTheUrlHasSessionVariables() {
        String url = tempDatabase.connectionDetails().url() + "&sessionVariables=div_precision_increment=2";
        try (Database database = tempDatabase.open(Map.of("spring.datasource.url", url))) {
            String result = JdbcClient.create(database.getDataSource())
                    .sql("SELECT CONCAT(GROUP_CONCAT(s), 1/3) FROM (SELECT REPEAT('x', 2000000) s UNION SELECT 'y') t")
                    .query(String.class)
                    .single();

            assertThat(result.length()).isEqualTo(2_000_006);
            assertThat(result.substring(2_000_000)).isEqualTo(",y0.33");
        }
    }

    @Test
    void multipleStatementsInOneCallAreRejected() {
        assertThatThrownBy(
                        () -> tempDatabase.createJdbcClient().sql("DO 1; DO 2").update())
                .isInstanceOf(BadSqlGrammarException.class);
    }
}
