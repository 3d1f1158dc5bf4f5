package dev.platen.database.migration;

import dev.platen.database.Database;

/** Creates Platen's tables for tests that do not start Spring. */
public final class PlatenTables {

    private PlatenTables() {}

    public static Database createTables(Database database) {
        new MigrationRunner(database, MigrationSet.ofPlaten()).migrate();
        return database;
    }
}
