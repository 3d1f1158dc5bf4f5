package dev.platen.headless;

import dev.platen.accounts.credentials.AccountName;
import dev.platen.accounts.credentials.AccountRepository;
import dev.platen.accounts.credentials.AccountService;
import dev.platen.site.SiteUser;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets a command act as an account, without its password. */
public final class AccountUsers {

    private AccountUsers() {}

    /** Returns the signed-in user of the account {@code name}, or null if the site's database has no such account. */
    public static @Nullable SiteUser findUser(String name, CommandContext commandContext) {
        if (!commandContext.getBean(AccountService.class).tableExists()) {
            return null;
        }
        return commandContext
                .getBean(AccountRepository.class)
                .find(new AccountName(name))
                .map(account -> new SiteUser(account.id(), account.name(), account.roles(), true, Map.of()))
                .orElse(null);
    }
}
