package dev.platen.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ColumnDefaultComparatorTest {

    static Stream<Arguments> getColumnDefaults() {
        LocalDate date = LocalDate.of(2030, 1, 2);
        return Stream.of(
                Arguments.of("VARCHAR(20) DEFAULT 'l''é€😀 (x)'", "l'é€😀 (x)", "l'è€😀 (x)"),
                Arguments.of("MEDIUMTEXT DEFAULT ('l''é€😀\n\"$1')", "l'é€😀\n\"$1", "l'é€😁\n\"$1"),
                Arguments.of("BIGINT DEFAULT -7", -7L, 7L),
                Arguments.of("DECIMAL(5, 2) DEFAULT 1.5", new BigDecimal("1.5"), new BigDecimal("1.51")),
                Arguments.of("BOOLEAN DEFAULT FALSE", false, true),
                Arguments.of("BIT DEFAULT 1", true, false),
                Arguments.of("DATE DEFAULT '2030-01-02'", date, date.plusDays(1)),
                Arguments.of("DATETIME(6) DEFAULT '2030-01-02'", date, date.plusDays(1)));
    }

    @ParameterizedTest
    @MethodSource("getColumnDefaults")
    void mySqlDefaultIsComparedByValue(String definition, Object equalValue, Object otherValue) throws SQLException {
        TempDatabase database = TestDatabase.MYSQL.create();
        database.createJdbcClient()
                .sql("CREATE TABLE t (c " + definition + ") CHARSET utf8mb4")
                .update();
        try (Connection connection =
                database.connectionDetails().createDataSource().getConnection()) {
            String stored =
                    TableMetadata.read(connection, "t").columns().get("c").defaultValue();

            assertThat(ColumnDefaultComparator.differs(stored, equalValue, connection))
                    .isFalse();
            assertThat(ColumnDefaultComparator.differs(stored, otherValue, connection))
                    .isTrue();
        }
    }
}
