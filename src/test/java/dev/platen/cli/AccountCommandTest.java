package dev.platen.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.CommandResult;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestSite;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.security.crypto.bcrypt.BCrypt;

class AccountCommandTest {

    @AutoClose
    private final TestSite site = TestSite.createMinimal()
            .write(
                    "migrations/V1__owner.sql",
                    "INSERT INTO platen_accounts (id, name, roles) VALUES (1, 'Owner', 'admin');");

    private CommandResult runAccountCommand(TempDatabase database, String input, String... arguments) {
        return CommandResult.runWithInput(
                input,
                Stream.of(
                                Stream.of("account", site.getRoot()),
                                Stream.of(arguments),
                                database.getProperties().entrySet().stream().map(setting -> "--" + setting))
                        .flatMap(part -> part)
                        .toArray());
    }

    @ParameterizedTest
    @EnumSource(TestDatabase.class)
    void migratesOnlyBeforeFirstStart(TestDatabase vendor) {
        TempDatabase database = vendor.create();

        assertThat(runAccountCommand(database, "\uFEFF sésame ouvre \r\n", "owner")
                        .assertSuccess()
                        .getStdout())
                .isEqualToIgnoringNewLines(
                        "Reset the password of Owner (id 1; roles: admin) in " + database.connectionDetails() + ".");
        String hash = database.createJdbcClient()
                .sql("SELECT password_hash FROM platen_accounts")
                .query(String.class)
                .single();
        assertThat(BCrypt.checkpw(" sésame ouvre ", hash)).isTrue();

        site.write("migrations/V2__unfinished.sql", "NOT SQL YET;");
        assertThat(runAccountCommand(database, "long enough", "Ada", "--role", "Editor", "--role=a,b")
                        .assertSuccess()
                        .getStdout())
                .isEqualToIgnoringNewLines(
                        "Created Ada (id 2; roles: a b editor) in " + database.connectionDetails() + ".");
    }

    @Test
    void reportsInvalidInput() {
        assertThat(CommandResult.runWithInput("short", "account", site.getRoot(), "ada")
                        .assertExitCode(1)
                        .getStderr())
                .contains("at least 8 characters");
        assertThat(CommandResult.runWithInput("", "account", site.getRoot(), "ada")
                        .assertExitCode(1)
                        .getStderr())
                .contains("Standard input contains no password");
        assertThat(CommandResult.runWithInput("long enough", "account", site.getRoot(), "ada", "--role=signed-in")
                        .assertExitCode(1)
                        .getStderr())
                .contains("\"signed-in\" cannot be an account's role");
        CommandResult.runPlaten("account", site.getRoot(), "ada", "long enough").assertExitCode(2);
    }
}
