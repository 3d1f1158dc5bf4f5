package dev.platen.database.migration;

import static dev.platen.testing.PlatenClient.send;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.refresh.RefreshListener;
import dev.platen.refresh.RefreshService;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.RefreshCause;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Migrations on a running site. The tests share the site, so each must leave it valid. */
@ParameterizedClass
@EnumSource(TestDatabase.class)
class SiteMigrationsTest {

    private static final AtomicReference<Consumer<GenerationCandidate>> validateHook =
            new AtomicReference<>(candidate -> {});
    private static final AtomicReference<Consumer<GenerationCandidate>> prepareHook =
            new AtomicReference<>(candidate -> {});

    private static TempDatabase tempDatabase;
    private static TestSite site;
    private static RunningPlaten platen;
    private static int version = 1;

    @Parameter
    TestDatabase vendor;

    @BeforeParameterizedClassInvocation
    static void startServer(TestDatabase vendor) {
        tempDatabase = vendor.create();
        site = TestSite.createMinimal().write("migrations/V1__notes.sql", "CREATE TABLE notes (note VARCHAR(40))");
        platen = RunningPlaten.start(site, tempDatabase.getSettings());
        platen.addListener(new RefreshListener() {
            @Override
            public void validate(GenerationCandidate candidate) {
                validateHook.get().accept(candidate);
            }

            @Override
            public void prepare(GenerationCandidate candidate) {
                prepareHook.get().accept(candidate);
            }
        });
    }

    @AfterEach
    void resetHooks() {
        validateHook.set(candidate -> {});
        prepareHook.set(candidate -> {});
    }

    @AfterParameterizedClassInvocation
    static void stopServer() throws IOException {
        if (platen != null) {
            platen.close();
            site.close();
        }
    }

    @Test
    void appliesValidatedBytesWhenFileChangesDuringRefresh() {
        String file = addMigration(createInsert("checked"));
        validateHook.set(candidate -> site.write(file, createInsert("edited")));

        platen.refresh();

        assertThat(readNotes()).contains("checked").doesNotContain("edited");
        site.write(file, createInsert("checked"));
    }

    @Test
    void rejectsFailedMigrationUntilRepaired() {
        String validFile = addMigration(createInsert("before"));
        String failingFile = addMigration("-- stock\nALTER TABLE nowhere ADD stock INT;");

        assertThat(platen.getRefreshErrors())
                .singleElement()
                .asString()
                .startsWith(failingFile + ":2: ")
                .contains("ALTER TABLE nowhere ADD stock INT", "not undone: " + validFile, "repair DIR");
        assertThat(platen.getPage("/")).isEqualTo("home");
        assertThat(platen.getActuator("flyway").assertOk().getJson().get("site").findValuesAsString("state"))
                .endsWith("SUCCESS", "FAILED");

        site.write(failingFile, createInsert("after"));
        assertThat(send("POST", platen.getActuatorUrl("flyway"), null)
                        .assertOk()
                        .getText())
                .contains("{\"repaired\":[\"Removed the failed migration");
        platen.refresh();
        assertThat(readNotes()).containsOnlyOnce("before", "after");
    }

    @Test
    void appliesNothingWhileAnyFileIsInvalid() {
        addMigration(createInsert("held back"));
        site.write("migrations/V99_oops.sql", "").write("pages/broken.xml", "<page>");

        assertThat(platen.getRefreshErrors())
                .satisfiesExactly(
                        misnamed -> assertThat(misnamed).startsWith("migrations/V99_oops.sql:1: a migration is named"),
                        broken -> assertThat(broken).startsWith("pages/broken.xml:1: "));
        assertThat(readNotes()).doesNotContain("held back");

        site.delete("migrations/V99_oops.sql").delete("pages/broken.xml");
        platen.refresh();
        assertThat(readNotes()).contains("held back");
    }

    @Test
    void laterRejectionListsAppliedMigrations() {
        String file = addMigration(createInsert("stays"));
        prepareHook.set(candidate -> candidate.report(Diagnostic.inFile("records/note.xml", "no such column")));

        assertThat(platen.getRefreshErrors())
                .hasSize(2)
                .first()
                .asString()
                .contains("Applied, and not undone: " + file, "repair DIR");
    }

    @Test
    void refreshRejectsEditedOrDeletedMigration() {
        String file = addMigration(createInsert("first"));
        addMigration(createInsert("second"));
        platen.refresh();

        site.write(file, createInsert("changed"));
        assertThat(platen.getRefreshErrors())
                .singleElement()
                .asString()
                .startsWith(file + ":1: this migration has changed");
        site.delete(file);
        assertThat(platen.getRefreshErrors()).singleElement().asString().contains("its file is missing");

        site.write(file, createInsert("first"));
        platen.refresh();
    }

    @Test
    void flywayEndpointDescribesBothHistories() {
        var histories = platen.getActuator("flyway").assertOk().getJson();

        assertThat(histories.propertyNames()).containsExactly("platen", "site");
        assertThat(histories.get("site").valueStream())
                .isNotEmpty()
                .allSatisfy(migration -> assertThat(migration.propertyNames())
                        .containsExactly("script", "version", "description", "state", "installedOn", "executionTime"));
    }

    @Test
    void fileSaveAppliesNoMigration() {
        addMigration(createInsert("half typed"));

        platen.getBean(RefreshService.class).refresh(RefreshCause.SAVE);
        assertThat(readNotes()).doesNotContain("half typed");

        platen.refresh();
        assertThat(readNotes()).contains("half typed");
    }

    private static String addMigration(String sql) {
        String file = "migrations/V" + ++version + "__change.sql";
        site.write(file, sql);
        return file;
    }

    private static String createInsert(String text) {
        return "INSERT INTO notes VALUES ('" + text + "');";
    }

    private static List<String> readNotes() {
        return tempDatabase
                .createJdbcClient()
                .sql("SELECT note FROM notes")
                .query(String.class)
                .list();
    }
}
