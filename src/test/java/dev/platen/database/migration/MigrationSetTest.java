package dev.platen.database.migration;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.database.DatabaseVendor;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MigrationSetTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "V1_one.sql",
                "1__one.sql",
                "V1__one.sql.txt",
                "V1__.sql",
                "Va__one.sql",
                "U1__one.sql",
                "afterMigrate.sql",
                "postgres/V1__one.sql",
                "mysql/old/V1__one.sql",
                "V1__one.sh",
                "V1.__one.sql"
            })
    void rejectsMisnamedFile(String script) {
        assertThatThrownBy(() -> createMigrationSet(script))
                .hasMessageStartingWith("migrations/" + script + ":1:1: a migration is named like V1__");
    }

    @ParameterizedTest
    @ValueSource(strings = {"V0__one.sql", "V0.0__one.sql", "V1..2__one.sql"})
    void rejectsInvalidVersion(String script) {
        assertThatThrownBy(() -> createMigrationSet(script)).hasMessageContaining("a version is a number above 0");
    }

    @Test
    void ignoresDocumentationFiles() {
        assertThat(createMigrationSet("README.md", "README", "V1__one.sql").migrations())
                .extracting(MigrationScript::script)
                .containsExactly("V1__one.sql");
    }

    @Test
    void rejectsDuplicateVersion() {
        assertThatThrownBy(() -> createMigrationSet("V1__one.sql", "mysql/V01.0__two.sql"))
                .hasMessage("migrations/mysql/V01.0__two.sql:1:1: migrations/V1__one.sql has the same version");
    }

    @Test
    void locatesInvalidUtf8() {
        assertThatThrownBy(() -> MigrationSet.ofSite(Map.of(
                        "V1__a.sql", "-- one\n-- café\n".getBytes(ISO_8859_1), "V2__b.sql", "--".getBytes(UTF_16))))
                .hasMessage("""
                        migrations/V1__a.sql:2:7: this is not UTF-8; save the file as UTF-8
                        migrations/V2__b.sql:1:1: this is not UTF-8; save the file as UTF-8""");
    }

    @Test
    void platenHasTheSameVersionsForBothDatabases() {
        MigrationSet platen = MigrationSet.ofPlaten();

        assertThat(platen.getMigrations(DatabaseVendor.H2).stream()
                        .map(MigrationScript::version)
                        .toList())
                .isNotEmpty()
                .isEqualTo(platen.getMigrations(DatabaseVendor.MYSQL).stream()
                        .map(MigrationScript::version)
                        .toList());
    }

    private static MigrationSet createMigrationSet(String... scripts) {
        return MigrationSet.ofSite(Stream.of(scripts).collect(toMap(script -> script, script -> new byte[0])));
    }
}
