package dev.platen.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.accounts.credentials.AccountException;
import dev.platen.accounts.credentials.AccountService;
import dev.platen.accounts.credentials.BearerTokenService;
import dev.platen.database.Database;
import dev.platen.database.DatabaseAccessMode;
import dev.platen.headless.CommandContext;
import dev.platen.headless.CommandException;
import dev.platen.site.SiteDirectory;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "account",
        description = {
            "Creates an account, or resets its password and ends its sessions.",
            "It asks for the password, or reads the first line of standard input.",
            "With a token option, it issues or revokes bearer tokens instead, and leaves the password unchanged."
        })
final class AccountCommand extends SiteCommand {

    @Parameters(index = "1", paramLabel = "NAME", description = "The account's name.")
    private String name = "";

    @Option(
            names = "--role",
            paramLabel = "ROLE",
            description = "Repeat it for each role. Without it, an account keeps the roles that it has.")
    private List<String> roles = new ArrayList<>();

    @Option(names = "--token", description = "Print a new bearer token. A new account gets no password.")
    private boolean issuesToken;

    @Option(names = "--revoke-token", paramLabel = "ID", description = "Revoke the token that was issued with this ID.")
    private @Nullable String revokedTokenId;

    @Option(names = "--revoke-tokens", description = "Revoke all existing tokens of the account.")
    private boolean revokesAllTokens;

    @Override
    public Integer call() throws IOException {
        if (revokesTokens() && !issuesToken && !roles.isEmpty()) {
            throw createUsageException("--role needs --token or a password; revoking changes no roles.");
        }
        try (CommandContext commandContext = openContext(DatabaseAccessMode.AS_IS)) {
            if (commandContext.getBean(SiteDirectory.class).isStatic()) {
                throw new CommandException(getDirectory() + " has no site.xml, and so no accounts.");
            }
            if (commandContext.getBean(DatabaseAccessMode.class) == DatabaseAccessMode.AS_IS
                    && commandContext.getBean(AccountService.class).tableExists()) {
                return saveAccount(commandContext);
            }
        }
        // Migrate only a database that was never served: the site's migrations may seed this account.
        try (CommandContext commandContext = openContext(DatabaseAccessMode.SERVE)) {
            commandContext.loadSite();
            return saveAccount(commandContext);
        }
    }

    private int saveAccount(CommandContext commandContext) throws IOException {
        if (issuesToken || revokesTokens()) {
            return updateTokens(commandContext.getBean(BearerTokenService.class));
        }
        Console console = getTerminal().interactive() ? System.console() : null;
        String password = console == null ? readFirstLine() : promptForPassword(console);
        try {
            AccountService.SaveResult saved =
                    commandContext.getBean(AccountService.class).createOrReset(name, password, roles);
            getTerminal()
                    .out()
                    .printf(
                            "%s %s (id %d; roles: %s) in %s.%n",
                            saved.created() ? "Created" : "Reset the password of",
                            saved.name(),
                            saved.id(),
                            formatRoles(saved.roles()),
                            commandContext.getBean(Database.class));
            return ExitCode.OK;
        } catch (AccountException | IllegalArgumentException rejection) {
            throw new CommandException(String.valueOf(rejection.getMessage()));
        }
    }

    private boolean revokesTokens() {
        return revokesAllTokens || revokedTokenId != null;
    }

    /** Standard output receives only the token, so that a script can capture it. */
    private int updateTokens(BearerTokenService tokens) {
        if (!tokens.tableExists()) {
            throw new CommandException("The database has no table for tokens. Serve the site once with this version.");
        }
        try {
            if (revokesTokens()) {
                int revokedCount = tokens.revokeTokens(name, revokesAllTokens ? null : revokedTokenId);
                getTerminal().err().printf("Revoked %d of the tokens of %s.%n", revokedCount, name);
            }
            if (issuesToken) {
                BearerTokenService.IssuedToken token = tokens.issueToken(name, roles);
                getTerminal().out().println(token.secret());
                getTerminal()
                        .err()
                        .printf(
                                "Issued the token with ID %s for %s (roles: %s). It cannot be shown again.%n",
                                token.id(),
                                token.account().name(),
                                formatRoles(token.account().roles()));
            }
            return ExitCode.OK;
        } catch (AccountException | IllegalArgumentException rejection) {
            throw new CommandException(String.valueOf(rejection.getMessage()));
        }
    }

    private static String formatRoles(Set<String> accountRoles) {
        return accountRoles.isEmpty() ? "none" : String.join(" ", new TreeSet<>(accountRoles));
    }

    private String readFirstLine() throws IOException {
        String line = new BufferedReader(new InputStreamReader(getTerminal().in(), UTF_8)).readLine();
        if (line == null) {
            throw new CommandException("Standard input contains no password.");
        }
        if (line.indexOf('\uFFFD') >= 0) {
            throw new CommandException("The password on standard input is not in UTF-8.");
        }
        return StringUtils.trimLeadingCharacter(line, '\uFEFF');
    }

    private static String promptForPassword(Console console) {
        char[] password = console.readPassword("Password: ");
        if (password == null || !Arrays.equals(password, console.readPassword("Repeat the password: "))) {
            throw new CommandException("The passwords do not match.");
        }
        return new String(password);
    }
}
