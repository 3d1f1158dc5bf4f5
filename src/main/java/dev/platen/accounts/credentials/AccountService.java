package dev.platen.accounts.credentials;

import dev.platen.accounts.credentials.AccountException.Reason;
import dev.platen.accounts.credentials.LoginRateLimiter.RateLimitKey;
import dev.platen.accounts.http.ClientIdentity;
import dev.platen.site.pages.RequiredRoles;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.util.Assert;

/** Creates and authenticates accounts. Requests use it through a {@code RequestSecurityContext}. Thread-safe. */
public final class AccountService {

    private final AccountRepository repository;
    private final LoginRateLimiter rateLimiter;
    private final PasswordHashingLimiter hashingLimiter;
    private final MeterRegistry meters;

    public AccountService(
            AccountRepository repository,
            LoginRateLimiter rateLimiter,
            PasswordHashingLimiter hashingLimiter,
            MeterRegistry meters) {
        this.repository = repository;
        this.rateLimiter = rateLimiter;
        this.hashingLimiter = hashingLimiter;
        this.meters = meters;
    }

    /** Returns false if Platen has not migrated the database yet. */
    public boolean tableExists() {
        return repository.tableExists();
    }

    /** The result of {@link #createOrReset}. */
    public record SaveResult(long id, String name, Set<String> roles, boolean created) {}

    /**
     * Creates an account for an operator, or resets its password, which ends its sessions and resets its rate limit.
     *
     * @param roles the account's complete set of roles; if empty, an existing account retains its roles
     * @throws AccountException if {@code name} or {@code password} is invalid
     * @throws IllegalArgumentException if a role is invalid
     */
    public SaveResult createOrReset(String name, String password, Collection<String> roles) {
        AccountName accountName = AccountName.ofNewAccount(name);
        Set<String> requestedRoles = parseGrantableRoles(roles);
        PasswordHasher.validateNewPassword(password);
        String hash = PasswordHasher.hashPassword(password);
        rateLimiter.resetAttempts(rateLimiter.createNameKey(accountName));
        Account existing = repository.find(accountName).orElse(null);
        if (existing == null) {
            Account account = new Account(repository.allocateId(), accountName.text(), hash, requestedRoles);
            repository.insert(account);
            return new SaveResult(account.id(), account.name(), requestedRoles, true);
        }
        Set<String> effectiveRoles = requestedRoles.isEmpty() ? existing.roles() : requestedRoles;
        repository.resetPasswordAndRoles(existing.id(), hash, effectiveRoles);
        return new SaveResult(existing.id(), existing.name(), effectiveRoles, false);
    }

    static Set<String> parseGrantableRoles(Collection<String> roles) {
        Set<String> parsedRoles = RequiredRoles.parseRoles(String.join(" ", roles));
        parsedRoles.forEach(role ->
                Assert.isTrue(RequiredRoles.isGrantable(role), "\"" + role + "\" cannot be an account's role."));
        return parsedRoles;
    }

    /** Returns an unsaved account. Counts as an attempt, because sign-up reveals whether a name exists. */
    public Account prepareAccount(String name, String password, Set<String> roles, ClientIdentity client) {
        AccountName accountName = AccountName.ofNewAccount(name);
        PasswordHasher.validateNewPassword(password);
        List<RateLimitKey> clientKeys = rateLimiter.createClientKeys(client);
        clientKeys.forEach(rateLimiter::checkLimit);
        String hash = hashingLimiter.run(() -> {
            clientKeys.forEach(rateLimiter::countAttempt);
            return PasswordHasher.hashPassword(password);
        });
        return new Account(repository.allocateId(), accountName.text(), hash, roles);
    }

    public void saveAccount(Account account) {
        repository.insert(account);
    }

    /** Returns the account if {@code password} matches. An unknown name takes as long as a wrong password. */
    public Optional<Account> authenticate(String name, String password, ClientIdentity client) {
        AccountName accountName = new AccountName(name);
        List<RateLimitKey> clientKeys = rateLimiter.createClientKeys(client);
        RateLimitKey nameKey = rateLimiter.createNameKey(accountName);
        String outcome = "refused";
        try {
            clientKeys.forEach(rateLimiter::checkLimit);
            rateLimiter.checkLimit(nameKey);
            // Rows are inserted only under the hashing limiter, which bounds the growth rate of the table.
            Optional<Account> account = hashingLimiter.run(() -> {
                clientKeys.forEach(rateLimiter::countAttempt);
                rateLimiter.countAttempt(nameKey);
                Optional<Account> found = repository.find(accountName);
                if (!PasswordHasher.matches(
                        password, found.map(Account::passwordHash).orElse(null))) {
                    return Optional.empty();
                }
                clientKeys.forEach(rateLimiter::refundAttempt);
                rateLimiter.refundAttempt(nameKey);
                return found;
            });
            outcome = account.isPresent() ? "right" : "wrong";
            return account;
        } finally {
            meters.counter("platen.accounts.attempts", "outcome", outcome).increment();
        }
    }

    public String hashPassword(String password) {
        return hashingLimiter.run(() -> PasswordHasher.hashPassword(password));
    }

    public Account replacePassword(Account account, String hash) {
        if (!repository.replacePassword(account, hash)) {
            throw new AccountException(Reason.PASSWORD_WRONG);
        }
        return account.withPasswordHash(hash);
    }
}
