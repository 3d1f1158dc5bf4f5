package dev.platen.sources.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.database.DatabaseVendor;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParsedSqlTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            H2    | SELECT :a, ':b', ":c", `:d`, x::INT /* :e */, :a | a a
            H2    | SELECT 'it''s :b', '\\', :a, $$ :c $$ // :d      | a
            MYSQL | SELECT 'it\\'s :b', 1--:a # :c                   | a
            MYSQL | SELECT :state.step, :prénom, :n-1; -- :z         | state.step prénom n
            """)
    void ignoresParametersInStringsAndComments(DatabaseVendor vendor, String sql, String names) {
        assertThat(String.join(" ", ParsedSql.parse(sql, vendor).getParameterNames()))
                .isEqualTo(names);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT 1; SELECT 2      | more than one statement
            SELECT 'a               | never closed
            SELECT 1 /* a           | never closed
            SELECT ?                | name the parameter
            SELECT 1 /*! , 2 */     | MySQL would run
            SELECT @a := 1          | sets a variable
            -- nothing              | is empty
            """)
    void rejectsAnythingButSingleStatement(String sql, String reason) {
        for (DatabaseVendor vendor : DatabaseVendor.values()) {
            assertThatThrownBy(() -> ParsedSql.parse(sql, vendor)).hasMessageContaining(reason);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            drop table t                                          | drop
            WITH x AS (SELECT 1) delete FROM t                    | DELETE
            SELECT * FROM FINAL TABLE (INSERT INTO t VALUES 1)    | INTO
            SELECT * FROM t FOR UPDATE                            | UPDATE
            SELECT file_write('a', 'b')                           | FILE_WRITE
            (select replace(a, 'update', ''), `delete` FROM t)    |
            """)
    void findsWriteKeyword(String sql, String expectedKeyword) {
        assertThat(ParsedSql.parse(sql, DatabaseVendor.H2).findWriteKeyword()).isEqualTo(expectedKeyword);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT * FROM t WHERE YEAR(made) = 2030                     | year
            SELECT * FROM t ORDER BY ID                                 | id
            SELECT date, CAST(made AS DATE) AS made FROM t              | date
            SELECT DATE(made) AS made, date FROM t                      | date
            SELECT COUNT(*) count FROM t                                | count
            SELECT EXTRACT(YEAR FROM made), unitPrice FROM t            | unitPrice
            SELECT (SELECT 1 FROM u), t.`unitPrice` FROM t              | unitPrice
            SELECT * FROM (SELECT SUM(total) AS Total FROM t) s         | Total
            """)
    void resolvesLabelCaseFromSelectList(String sql, String label) {
        assertThat(ParsedSql.parse(sql, DatabaseVendor.H2).resolveLabelCase(label.toUpperCase(Locale.ROOT)))
                .isEqualTo(label);
    }

    @Test
    void replacesNoBreakSpaceOutsideStrings() {
        assertThat(ParsedSql.parse("SELECT\u00A0'a\u00A0b',\u202F:c; ", DatabaseVendor.MYSQL)
                        .jdbc())
                .isEqualTo("SELECT 'a\u00A0b', ? ");
    }
}
