package dev.platen.database.migration;

import java.io.Reader;
import java.io.StringReader;
import java.util.Collection;
import java.util.List;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.resource.LoadableResource;
import org.jspecify.annotations.Nullable;

/**
 * Provides migrations to Flyway from memory, so that it runs the validated bytes even if the files have changed since.
 */
record InMemoryResourceProvider(List<MigrationScript> migrations) implements ResourceProvider {

    @Override
    public Collection<LoadableResource> getResources(String prefix, String[] suffixes) {
        if (!List.of(suffixes).contains(".sql")) {
            return List.of();
        }
        return migrations.stream()
                .<LoadableResource>map(Script::new)
                .filter(script -> script.getFilename().startsWith(prefix))
                .toList();
    }

    /** Flyway calls this only for script configuration files, which are not supported. */
    @Override
    public @Nullable LoadableResource getResource(String name) {
        return null;
    }

    private static final class Script extends LoadableResource {

        private final MigrationScript migration;

        Script(MigrationScript migration) {
            this.migration = migration;
        }

        @Override
        public Reader read() {
            return new StringReader(migration.sql());
        }

        /** The name in Flyway's canonical form, regardless of the file name's case. */
        @Override
        public String getFilename() {
            String prefix = migration.version() == null ? "R" : "V" + migration.version();
            return prefix + "__" + migration.description() + ".sql";
        }

        @Override
        public String getRelativePath() {
            return migration.script();
        }

        @Override
        public String getAbsolutePath() {
            return migration.getPath();
        }

        @Override
        public String getAbsolutePathOnDisk() {
            return migration.getPath();
        }
    }
}
