package dev.platen.accounts.credentials;

import dev.platen.accounts.credentials.AccountException.Reason;
import dev.platen.site.i18n.LocalizedPath;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** An account name with normalized Unicode and whitespace. Letter case is preserved. */
public record AccountName(String text) {

    /** The maximum length of an email address. */
    static final int MAX_LENGTH = 254;

    private static final Pattern SPACES = Pattern.compile("(?U)\\s+");
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");

    public AccountName {
        String visible = INVISIBLE.matcher(text).replaceAll("");
        text = SPACES.matcher(Normalizer.normalize(visible, Normalizer.Form.NFKC))
                .replaceAll(" ")
                .strip();
    }

    static AccountName ofNewAccount(String input) {
        AccountName name = new AccountName(input);
        if (!name.isValid()) {
            throw new AccountException(Reason.NAME_INVALID);
        }
        return name;
    }

    boolean isValid() {
        return !text.isEmpty() && text.length() <= MAX_LENGTH && LocalizedPath.isText(text);
    }

    /** Returns a key that is equal for all variants of the name that sign in to one account. */
    String toLookupKey() {
        return text.toUpperCase(Locale.ROOT);
    }
}
