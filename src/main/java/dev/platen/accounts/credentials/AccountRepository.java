package dev.platen.accounts.credentials;

import static java.util.Objects.requireNonNull;

import dev.platen.accounts.credentials.AccountException.Reason;
import dev.platen.ids.GlobalIds;
import dev.platen.site.pages.RequiredRoles;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The {@code platen_accounts} table. Each call joins the caller's transaction, if there is one. */
public record AccountRepository(JdbcClient jdbc, GlobalIds ids) {

    private static final String ID_CLASS = "platen_accounts";
    private static final String SELECT = "SELECT id, name, password_hash, roles FROM platen_accounts WHERE ";

    boolean tableExists() {
        try {
            jdbc.sql(SELECT + "1 = 0").query().listOfRows();
            return true;
        } catch (BadSqlGrammarException missing) {
            return false;
        }
    }

    public Optional<Account> find(long id) {
        return jdbc.sql(SELECT + "id = ?")
                .param(id)
                .query(AccountRepository::mapRow)
                .optional();
    }

    /** Filters by lookup key: a collation may equate more variants of a name, each with a separate rate limit. */
    public Optional<Account> find(AccountName name) {
        if (!name.isValid()) {
            return Optional.empty();
        }
        return jdbc.sql(SELECT + "name = ?")
                .param(name.text())
                .query(AccountRepository::mapRow)
                .optional()
                .filter(found -> new AccountName(found.name()).toLookupKey().equals(name.toLookupKey()));
    }

    /** Queries the maximum ID on each call, because a migration on any node may have inserted accounts. */
    long allocateId() {
        ids.skipPast(
                ID_CLASS,
                jdbc.sql("SELECT COALESCE(MAX(id), 0) FROM platen_accounts")
                        .query(Long.class)
                        .single());
        return ids.next(ID_CLASS);
    }

    void insert(Account account) {
        try {
            jdbc.sql("INSERT INTO platen_accounts (id, name, password_hash, roles) VALUES (?, ?, ?, ?)")
                    .param(account.id())
                    .param(account.name())
                    .param(account.passwordHash())
                    .param(formatRoles(account.roles()))
                    .update();
        } catch (DuplicateKeyException e) {
            throw new AccountException(Reason.NAME_TAKEN);
        }
    }

    /** Returns false, and changes nothing, if the password is no longer the one in {@code account}. */
    boolean replacePassword(Account account, String hash) {
        return jdbc.sql("UPDATE platen_accounts SET password_hash = ? WHERE id = ? AND password_hash = ?")
                        .params(hash, account.id(), requireNonNull(account.passwordHash()))
                        .update()
                == 1;
    }

    void resetPasswordAndRoles(long id, String hash, Set<String> roles) {
        jdbc.sql("UPDATE platen_accounts SET password_hash = ?, roles = ? WHERE id = ?")
                .params(hash, formatRoles(roles), id)
                .update();
    }

    void replaceRoles(long id, Set<String> roles) {
        jdbc.sql("UPDATE platen_accounts SET roles = ? WHERE id = ?")
                .params(formatRoles(roles), id)
                .update();
    }

    private static String formatRoles(Set<String> roles) {
        return String.join(" ", new TreeSet<>(roles));
    }

    private static Account mapRow(ResultSet row, int rowNumber) throws SQLException {
        Set<String> roles = RequiredRoles.parseRoles(row.getString("roles")).stream()
                .filter(RequiredRoles::isGrantable)
                .collect(Collectors.toUnmodifiableSet());
        return new Account(row.getLong("id"), row.getString("name"), row.getString("password_hash"), roles);
    }
}
