package dev.platen.database;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The databases that Platen runs on. */
public enum DatabaseVendor {
    H2,
    MYSQL;

    /** The JDBC subprotocol, which is also the name of the directory for this vendor's migrations. */
    public String getId() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Optional<DatabaseVendor> of(String url) {
        return Arrays.stream(values())
                .filter(vendor -> url.startsWith("jdbc:" + vendor.getId() + ":"))
                .findFirst();
    }
}
