package dev.platen.sources.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.platen.database.DatabaseVendor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParameterPositionCheckTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT a FROM t ORDER BY :p                             | a column of ORDER BY
            SELECT a FROM t ORDER BY a, :p DESC LIMIT 5             | a column of ORDER BY
            SELECT a FROM t ORDER BY :p :direction                  | a column of ORDER BY
            SELECT COUNT(*) FROM t GROUP BY :p                      | a column of GROUP BY
            SELECT RANK() OVER (PARTITION BY :p ORDER BY a) FROM t  | a column of PARTITION BY
            SELECT a FROM t ORDER BY LOWER(a) :p                    | the direction of ORDER BY
            SELECT a FROM t ORDER BY a :p, b                        | the direction of ORDER BY
            SELECT a FROM :p                                        | a table or column name
            SELECT t.:p FROM t                                      | a table or column name
            SELECT a FROM t JOIN :p ON a = b                        | a table or column name
            UPDATE :p SET a = 1                                     | a table or column name
            """)
    void rejectsParameterThatIsNotValue(String sql, String role) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ParsedSql.parse(sql, DatabaseVendor.H2))
                .withMessageStartingWith("uses :p as " + role + ", but a parameter is always a value. ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a FROM t ORDER BY CASE WHEN :p = 'a' THEN a END",
                "SELECT a FROM t ORDER BY CASE :p WHEN 'a' THEN a END",
                "SELECT a FROM t ORDER BY a = :p DESC",
                "SELECT a FROM t ORDER BY a LIKE :p, a",
                "SELECT a FROM t ORDER BY FIELD(a, :p), a",
                "SELECT a FROM t ORDER BY a LIMIT 5, :p",
                "SELECT a FROM t ORDER BY a LIMIT 5 OFFSET :p",
                "SELECT a FROM t GROUP BY a HAVING COUNT(*) BETWEEN 1 AND :p",
                "SELECT a, 1 FROM t GROUP BY a UNION SELECT a, :p",
                "SELECT EXTRACT(YEAR FROM :p)",
                "SELECT a IS DISTINCT FROM :p FROM t",
                "SELECT :p AS a"
            })
    void acceptsParameterAsValue(String sql) {
        assertThat(ParsedSql.parse(sql, DatabaseVendor.MYSQL).getParameterNames())
                .containsExactly("p");
    }
}
