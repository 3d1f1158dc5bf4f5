package dev.platen.sources.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.platen.testing.MySqlServer;
import dev.platen.testing.TestDatabase;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.core.simple.JdbcClient;

class WithoutValuesTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT a FROM t WHERE WHERE b = ? AND c | near 'WHERE b = …' at line 1
            SELECT a FROM t WHERE b ?               | near '…' at line 1
            SELECT ? FROM t ORDER a                 | near 'a' at line 1
            """)
    void retainsLocationOfMySqlSyntaxErrorWithoutValues(String sql, String location) {
        for (Object value :
                List.of("x' at line 7\n\u2028secret", 77L, new BigDecimal("0.77"), LocalDate.of(1977, 7, 7))) {
            SQLException failure = catchThrowableOfType(
                            BadSqlGrammarException.class,
                            () -> MySqlServer.getShared()
                                    .createRootClient()
                                    .sql(sql)
                                    .param(value)
                                    .query()
                                    .listOfRows())
                    .getSQLException();

            assertThat(QueryRunner.describeWithoutValues(failure, List.of(value)))
                    .endsWith(location + " (SQLSTATE 42000)");
        }
    }

    @Test
    void doesNotTruncateAtApostrophe() {
        JdbcClient jdbc = TestDatabase.MYSQL.create().createJdbcClient();
        jdbc.sql("CREATE TABLE notes (body TEXT)").update();

        SQLException failure = catchThrowableOfType(
                        UncategorizedSQLException.class,
                        () -> jdbc.sql("SELECT * FROM notes WHERE MATCH (body) AGAINST (?)")
                                .param("secret")
                                .query()
                                .listOfRows())
                .getSQLException();

        assertThat(QueryRunner.describeWithoutValues(failure, List.of("secret")))
                .isEqualTo("Can't find FULLTEXT index matching the column list (SQLSTATE HY000)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Can't read 't secret'          | Can't read …
            The server's "it's secret"     | The server's …
            Doesn't fit: _binary's secret' | Doesn't fit: _binary…
            Doesn't fit: N't secret'       | Doesn't fit: N…
            Bad value'secret'              | Bad value…
            """)
    void truncatesAtQuoteThatResemblesApostrophe(String message, String expected) {
        assertThat(QueryRunner.describeWithoutValues(new SQLException(message, "HY000"), List.of("secret")))
                .isEqualTo(expected + " (SQLSTATE HY000)");
    }
}
