package dev.platen.testing;

import dev.platen.database.DatabaseConnectionDetails;
import java.util.UUID;

/** The databases that a suite runs on: {@code @ParameterizedTest @EnumSource(TestDatabase.class)}. */
public enum TestDatabase {
    /** A file, as in production, so only one process can have it open. */
    H2,
    /** A schema on {@link MySqlServer#getShared()}. Without Docker or a {@code mysqld}, the test is skipped. */
    MYSQL;

    /** Creates an empty database, which exists until the JVM exits. */
    public TempDatabase create() {
        String name = "t" + UUID.randomUUID().toString().replace("-", "");
        return new TempDatabase(
                switch (this) {
                    case H2 ->
                        new DatabaseConnectionDetails("jdbc:h2:file:" + TempDirectory.PATH.resolve(name), "sa", "");
                    case MYSQL -> MySqlServer.getShared().createDatabase(name);
                });
    }
}
