package dev.platen.database;

import java.nio.file.Path;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/** How a process accesses the site's database. A command selects a mode by setting {@link #PROPERTY}. */
public enum DatabaseAccessMode {
    /** Opens and migrates the database. */
    SERVE,
    /** Opens the database without migrating it. Becomes {@link #REPLAY} if the embedded database does not exist yet. */
    AS_IS,
    /** Does not open the database, and runs all migrations on an in-memory H2. */
    REPLAY;

    public static final String PROPERTY = "platen.database.use";

    static DatabaseAccessMode of(Environment environment, Path dataDir) {
        DatabaseAccessMode requested =
                Binder.get(environment).bind(PROPERTY, DatabaseAccessMode.class).orElse(SERVE);
        return requested == AS_IS && !Database.exists(environment, dataDir) ? REPLAY : requested;
    }
}
