package dev.platen.database.migration;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;

import dev.platen.database.DatabaseVendor;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.site.files.ApplicationSnapshot;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/**
 * A directory of migrations, Platen's or a site's. Each has a separate history table, so their versions are
 * independent.
 *
 * @param migrations in execution order
 */
public record MigrationSet(String path, String table, List<MigrationScript> migrations) {

    private static final String SITE_DIRECTORY = "migrations/";
    private static final String PLATEN_DIRECTORY = "db/migration/";

    /** Documentation files. Any other file is reported, because it is probably a misnamed migration. */
    private static final Pattern IGNORED_FILES = Pattern.compile("(?i).*(\\.md|\\breadme(\\.txt)?)");

    /**
     * Reads a site's migrations.
     *
     * @param files the content by path relative to the migrations directory
     * @throws DiagnosticException with all errors, for all vendors
     */
    static MigrationSet ofSite(Map<String, byte[]> files) {
        return read(SITE_DIRECTORY, "platen_site_history", files);
    }

    public static MigrationSet ofSite(ApplicationSnapshot snapshot) {
        List<Diagnostic> unreadable = snapshot.getReadErrors(SITE_DIRECTORY);
        if (!unreadable.isEmpty()) {
            throw new DiagnosticException(unreadable);
        }
        Map<String, byte[]> files = new HashMap<>();
        for (String path : snapshot.listPaths(SITE_DIRECTORY)) {
            try (InputStream file = snapshot.open(path)) {
                files.put(path.substring(SITE_DIRECTORY.length()), file.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return ofSite(files);
    }

    public static MigrationSet ofPlaten() {
        Map<String, byte[]> files = new HashMap<>();
        try {
            for (Resource file : new PathMatchingResourcePatternResolver()
                    .getResources("classpath:" + PLATEN_DIRECTORY + "**/*.sql")) {
                String url = file.getURL().toString();
                files.put(
                        url.substring(url.lastIndexOf(PLATEN_DIRECTORY) + PLATEN_DIRECTORY.length()),
                        file.getContentAsByteArray());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return read(PLATEN_DIRECTORY, "platen_history", files);
    }

    private static MigrationSet read(String path, String table, Map<String, byte[]> files) {
        List<MigrationScript> migrations = new ArrayList<>();
        List<Diagnostic> diagnostics = new ArrayList<>();
        new TreeMap<>(files).forEach((script, bytes) -> {
            try {
                if (!IGNORED_FILES.matcher(script).matches()) {
                    migrations.add(MigrationScript.read(path, script, bytes));
                }
            } catch (DiagnosticException e) {
                diagnostics.addAll(e.getDiagnostics());
            }
        });
        migrations.sort(comparing(MigrationScript::version, nullsLast(naturalOrder()))
                .thenComparing(MigrationScript::description));
        MigrationSet migrationSet = new MigrationSet(path, table, List.copyOf(migrations));
        for (DatabaseVendor vendor : DatabaseVendor.values()) {
            diagnostics.addAll(findDuplicates(migrationSet.getMigrations(vendor)));
        }
        if (!diagnostics.isEmpty()) {
            throw new DiagnosticException(diagnostics);
        }
        return migrationSet;
    }

    private static List<Diagnostic> findDuplicates(List<MigrationScript> migrations) {
        Map<Object, MigrationScript> migrationsByKey = new HashMap<>();
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (MigrationScript migration : migrations) {
            MigrationScript other = migrationsByKey.putIfAbsent(migration.getUniqueKey(), migration);
            if (other != null) {
                String duplicateProperty = migration.version() == null ? "name" : "version";
                diagnostics.add(
                        Diagnostic.inFile(migration.getPath(), other.getPath() + " has the same " + duplicateProperty));
            }
        }
        return diagnostics;
    }

    List<MigrationScript> getMigrations(DatabaseVendor vendor) {
        return migrations.stream().filter(m -> m.runsOn(vendor)).toList();
    }
}
