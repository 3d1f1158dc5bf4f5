package dev.platen.database.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.platen.database.Database;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(TestDatabase.class)
class MigrationRunnerTest {

    private static final String CREATE_TABLE = "CREATE TABLE notes (note VARCHAR(40));\n";

    private final Map<String, byte[]> files = new HashMap<>();
    private final TestDatabase vendor;
    private final TempDatabase tempDatabase;
    private final Database database;

    MigrationRunnerTest(TestDatabase vendor) {
        this.vendor = vendor;
        this.tempDatabase = vendor.create();
        this.database = tempDatabase.open(Map.of("spring.datasource.hikari.maximum-pool-size", "1"));
    }

    @AfterEach
    void closeDatabase() {
        database.close();
    }

    @Test
    void appliesVendorMigrationsOnceInVersionOrder() {
        writeScript("V1__notes.sql", CREATE_TABLE);
        writeScript("V10__ten.sql", createInsert("ten"));
        writeScript("v2_1__two.SQL", createInsert("${two}"));
        writeScript("h2/V3__vendor.sql", createInsert("H2"));
        writeScript("mysql/V3__vendor.sql", createInsert("MYSQL"));

        assertThat(createRunner().migrate()).hasSize(4);
        assertThat(createRunner().migrate()).isEmpty();
        assertThat(readNotes()).containsExactly("${two}", vendor.name(), "ten");
    }

    @Test
    void platenAndSiteVersionsAreIndependent() {
        writeScript("V1__notes.sql", CREATE_TABLE);

        assertThat(new MigrationRunner(database, MigrationSet.ofPlaten()).migrate())
                .isNotEmpty();
        assertThat(createRunner().migrate()).containsExactly("migrations/V1__notes.sql");
    }

    @Test
    void baselinesDatabaseWithExistingTables() {
        tempDatabase.createJdbcClient().sql(CREATE_TABLE).update();
        tempDatabase.createJdbcClient().sql(createInsert("mine")).update();
        tempDatabase
                .createJdbcClient()
                .sql("CREATE TABLE flyway_schema_history (n INT)")
                .update();
        writeScript("V1__more.sql", createInsert("more"));

        new MigrationRunner(database, MigrationSet.ofPlaten()).migrate();
        createRunner().migrate();

        assertThat(readNotes()).containsExactly("mine", "more");
    }

    @Test
    void failureNamesFileLineAndStatement() {
        writeScript("V1__notes.sql", CREATE_TABLE);
        writeScript("V2__fill.sql", createInsert("one") + "\nINSERT INTO nowhere\n  VALUES (1);\n");

        Diagnostic failure = captureMigrationError();
        assertThat(failure.toString())
                .startsWith("migrations/V2__fill.sql:3:1: Table ")
                .contains("in the statement: INSERT INTO nowhere VALUES (1).")
                .contains("Applied, and not undone: migrations/V1__notes.sql.", "repair DIR");
    }

    @Test
    void rejectsFailedMigrationUntilRepaired() {
        writeScript("V1__notes.sql", CREATE_TABLE);
        writeScript("V2__fill.sql", createInsert("one") + "INSERT INTO nowhere VALUES (1);");
        captureMigrationError();

        writeScript("V2__fill.sql", createInsert("one") + createInsert("two"));
        assertThat(captureMigrationError().toString())
                .startsWith("migrations/V2__fill.sql:1:1: this migration failed earlier");
        assertThat(createRunner().repair())
                .containsExactly("Removed the failed migration 2 \"fill\" from the history.");
        assertThat(createRunner().migrate()).containsExactly("migrations/V2__fill.sql");
        assertThat(readNotes()).containsExactly("one", "two");
    }

    @Test
    void locatesUnterminatedStatement() {
        writeScript("V1__notes.sql", CREATE_TABLE + "CREATE PROCEDURE fill() BEGIN SELECT 1;\n");

        assertThat(captureMigrationError().toString())
                .startsWith("migrations/V1__notes.sql:2:1: ")
                .contains(vendor == TestDatabase.MYSQL ? "cannot find the end of this statement" : "Syntax error");
    }

    @Test
    void rejectsEditedMigrationUntilRepaired() {
        writeScript("V1__notes.sql", CREATE_TABLE);
        createRunner().migrate();
        writeScript("V1__notes.sql", CREATE_TABLE + createInsert("late"));

        assertThat(captureMigrationError().toString())
                .startsWith("migrations/V1__notes.sql:1:1: this migration has changed");
        assertThat(createRunner().repair())
                .singleElement()
                .asString()
                .startsWith("Accepted the new text of migration 1");
        assertThat(createRunner().migrate()).isEmpty();
        assertThat(readNotes()).isEmpty();
    }

    @Test
    void rejectsOutOfOrderMigration() {
        writeScript("V1__notes.sql", CREATE_TABLE);
        writeScript("V3__three.sql", createInsert("three"));
        createRunner().migrate();

        writeScript("V2__late.sql", createInsert("late"));
        assertThat(captureMigrationError().toString())
                .startsWith("migrations/V2__late.sql:1:1: a higher version has been applied");
    }

    @Test
    void acceptsRollbackToEarlierRelease() {
        writeScript("V1__notes.sql", CREATE_TABLE);
        writeScript("V3__three.sql", createInsert("three"));
        createRunner().migrate();

        files.remove("V3__three.sql");
        assertThat(createRunner().migrate()).isEmpty();
    }

    @Test
    void rejectsDeletedMigrationUntilRepaired() {
        writeScript("V1__notes.sql", CREATE_TABLE);
        writeScript("V3__three.sql", createInsert("three"));
        createRunner().migrate();

        files.remove("V1__notes.sql");
        assertThat(captureMigrationError().toString())
                .startsWith("migrations/V1__notes.sql:1:1: ")
                .contains("its file is missing");
        assertThat(createRunner().repair()).containsExactly("Accepted that migration 1 \"notes\" is deleted.");
        assertThat(createRunner().migrate()).isEmpty();
    }

    @Test
    void reappliesRepeatableMigrationWhenChanged() {
        writeScript("V1__notes.sql", CREATE_TABLE);
        for (String text : List.of("a", "a", "b", "a")) {
            writeScript("R__fill_notes.sql", createInsert(text));
            createRunner().migrate();
        }

        assertThat(readNotes()).containsExactly("a", "b", "a");
    }

    @Test
    void normalizesByteOrderMarkAndLineEndings() {
        String sql = CREATE_TABLE + createInsert("été\nhiver");
        writeScript("V1__notes.sql", "\uFEFF" + sql.replace("\n", "\r\n"));
        createRunner().migrate();
        writeScript("V1__notes.sql", sql);

        assertThat(createRunner().migrate()).isEmpty();
        assertThat(readNotes()).containsExactly("été\nhiver");
    }

    private MigrationRunner createRunner() {
        return new MigrationRunner(database, MigrationSet.ofSite(files));
    }

    private Diagnostic captureMigrationError() {
        List<Diagnostic> diagnostics = assertThatExceptionOfType(DiagnosticException.class)
                .isThrownBy(() -> createRunner().migrate())
                .actual()
                .getDiagnostics();
        assertThat(diagnostics).hasSize(1);
        return diagnostics.get(0);
    }

    private void writeScript(String script, String sql) {
        files.put(script, sql.getBytes(UTF_8));
    }

    private static String createInsert(String text) {
        return "INSERT INTO notes VALUES ('" + text + "');\n";
    }

    private List<String> readNotes() {
        return tempDatabase
                .createJdbcClient()
                .sql("SELECT note FROM notes")
                .query(String.class)
                .list();
    }
}
