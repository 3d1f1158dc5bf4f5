package dev.platen.cli;

import static dev.platen.testing.CommandResult.runPlaten;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.database.DatabaseConnectionDetails;
import dev.platen.testing.CommandResult;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestSite;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

@Tag("slow")
class TransferCommandTest {

    @AutoClose
    final TestSite site = TestSite.createMinimal().write("migrations/V1__things.sql", """
            CREATE TABLE Things (
              id INT AUTO_INCREMENT PRIMARY KEY, parent INT, `order` VARCHAR(20) UNIQUE, body MEDIUMTEXT, bytes BLOB,
              price DECIMAL(20, 2), sold BOOLEAN, made DATETIME(6), due DATE, opens TIME, size ENUM('s', 'm'),
              twice DECIMAL(21, 2) GENERATED ALWAYS AS (price * 2), FOREIGN KEY (parent) REFERENCES Things (id));
            INSERT INTO Things (id, `order`) VALUES (1, 'seeded, then deleted');
            """);

    final TempDatabase mysql = TestDatabase.MYSQL.create();

    /** Makes the embedded database as a user would, with one account in it. */
    private JdbcClient createH2Database() {
        CommandResult.runWithInput("long enough", "account", site.getRoot(), "Zoé")
                .assertSuccess();
        return JdbcClient.create(
                new DatabaseConnectionDetails("jdbc:h2:file:" + site.resolvePath("../.platen/site/platen"), "", "")
                        .createDataSource());
    }

    private CommandResult runTransfer() {
        return runPlaten(Stream.concat(
                        Stream.of("transfer", site.getRoot()),
                        Stream.of(mysql.getSettings()).map(setting -> "--" + setting))
                .toArray());
    }

    private String queryMySql(String query) {
        return mysql.createJdbcClient().sql(query).query(String.class).single();
    }

    @Test
    void copiesEveryValueExactlyOnce() {
        createH2Database().sql("""
                DELETE FROM things;
                INSERT INTO things (id, `order`, body, bytes, price, sold, made, due, opens, size) VALUES
                  (7, 'été 🖨', 'a\\b''c', X'00ff', 123456789012345678.90, TRUE, '2030-03-31 02:30:00.123456',
                   '1583-01-01', '23:59:59', 'm');
                INSERT INTO things (id, parent) VALUES (2, 7), (40, NULL);
                DELETE FROM things WHERE id = 40
                """).update();

        assertThat(runTransfer().assertSuccess().getStdout()).contains("Things: 2 rows", "platen_accounts: 1 row");

        assertThat(queryMySql(
                        "SELECT CONCAT_WS('|', `order`, body, HEX(bytes), price, sold, made, due, opens, size, twice)"
                                + " FROM Things WHERE id = 7"))
                .isEqualTo("été 🖨|a\\b'c|00FF|123456789012345678.90|1|2030-03-31 02:30:00.123456|1583-01-01|23:59:59|m"
                        + "|246913578024691357.80");
        assertThat(queryMySql("SELECT name FROM platen_accounts")).isEqualTo("Zoé");
        mysql.createJdbcClient().sql("INSERT INTO Things (parent) VALUES (2)").update();

        assertThat(runTransfer().assertExitCode(1).getStderr()).contains("is not empty");
        assertThat(queryMySql("SELECT GROUP_CONCAT(id ORDER BY id) FROM Things"))
                .isEqualTo("2,7,41");
    }

    @Test
    void rollsBackWhenMySqlRejectsRow() {
        site.write("migrations/V2__words.sql", "CREATE TABLE words (word VARCHAR(9) PRIMARY KEY)");
        createH2Database().sql("INSERT INTO words VALUES ('cote'), ('côte')").update();

        assertThat(runTransfer().assertExitCode(1).getStderr())
                .contains("The table words cannot be copied: Duplicate entry", "No row was copied");
        assertThat(queryMySql("SELECT COUNT(*) FROM platen_accounts")).isEqualTo("0");
    }

    @Test
    void reportsUnmetPreconditions() {
        assertThat(runPlaten("transfer", site.getRoot()).assertExitCode(1).getStderr())
                .contains("Name the MySQL");
        assertThat(runTransfer().assertExitCode(1).getStderr()).contains("There is no embedded database");

        createH2Database().sql("ALTER TABLE things ADD by_hand INT").update();
        site.write("migrations/V2__later.sql", "UPDATE Things SET price = price * 100");
        assertThat(runTransfer().assertExitCode(1).getStderr()).contains("V2__later.sql has not been applied");

        site.delete("migrations/V2__later.sql");
        assertThat(runTransfer().assertExitCode(1).getStderr())
                .contains("No migration creates the column things.by_hand on MySQL.");
    }

    @Test
    void rejectsMissingAppliedMigration() {
        site.write("migrations/V2__cents.sql", "UPDATE Things SET price = price * 100");
        createH2Database()
                .sql("CREATE SCHEMA archive; CREATE TABLE archive.things (id INT)")
                .update();
        assertThat(runTransfer().assertExitCode(1).getStderr()).contains("archive.things");

        site.delete("migrations/V2__cents.sql");
        assertThat(runTransfer().assertExitCode(1).getStderr()).contains("V2__cents.sql", "is not among the files");
    }

    @Test
    void rejectsNumberThatWouldBeRounded() {
        site.write("migrations/V2__sizes.sql", "CREATE TABLE sizes (fits FLOAT, wide DOUBLE, r REAL, narrow FLOAT)");
        createH2Database()
                .sql("INSERT INTO sizes VALUES (0.1, 1e0 / 3, 0.7, 1234567.89), (NULL, 2e23, -1e-9, 1)")
                .update();

        assertThat(runTransfer().assertExitCode(1).getStderr()).contains("sizes.narrow", "No row was copied");
    }

    @Test
    void everyColumnWhoseValuesWouldChangeIsReported() {
        site.write("migrations/h2/V2__samples.sql", """
                CREATE TABLE samples (exact_time DATETIME, rounded_time TIMESTAMP, time_of_day TIME(3),
                  digits DECIMAL(30, 25), padded VARCHAR(5), two_digit_year INT, document JSON, long_number JSON,
                  token UUID, zoned TIMESTAMP WITH TIME ZONE, calendar_year YEAR, flag TINYINT(1), bit_flag BIT,
                  half DECIMAL(5, 1) GENERATED ALWAYS AS (two_digit_year / 4))""");
        site.write("migrations/mysql/V2__samples.sql", """
                CREATE TABLE samples (exact_time DATETIME, rounded_time DATETIME, time_of_day TIME,
                  digits DECIMAL(30, 20), padded CHAR(5), two_digit_year YEAR, document JSON, long_number JSON,
                  token CHAR(36), zoned DATETIME, calendar_year YEAR, flag TINYINT(1), bit_flag BIT,
                  half DECIMAL(5, 1) GENERATED ALWAYS AS (two_digit_year / 4))""");
        createH2Database().sql("""
                INSERT INTO samples VALUES ('2030-01-02 03:04:05', '2030-12-31 23:59:59.6', '01:02:03.4',
                  1.0000000000000000000000001, 'a ', 30,
                  JSON '{"bb": [1.50, null], "a": "é"}', JSON '[0.12345678901234567890123]', RANDOM_UUID(),
                  '2030-01-02 03:04:05+02', 2030, 5, TRUE, DEFAULT)""").update();

        assertThat(runTransfer().assertExitCode(1).getStderr())
                .contains("MySQL would change values in samples.rounded_time, samples.time_of_day,"
                        + " samples.digits, samples.padded, samples.two_digit_year, samples.long_number,"
                        + " samples.half. ");
        assertThat(queryMySql("SELECT COUNT(*) FROM samples")).isEqualTo("0");
    }

    @Test
    void sqlWithAnotherResultOnMySqlIsReportedBeforeAnyTableIsCreated() {
        site.write(
                "site.xml",
                "<site stylesheet='xsl/site.xsl'><source name='halves'><sql>SELECT id / 2 FROM Things</sql></source></site>");
        createH2Database();

        assertThat(runTransfer().assertExitCode(1).getStderr()).contains("site.xml:1:", "id / 2 divides integers");
        assertThat(mysql.createJdbcClient().sql("SHOW TABLES").query().singleColumn())
                .isEmpty();
    }
}
