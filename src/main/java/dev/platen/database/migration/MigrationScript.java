package dev.platen.database.migration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.database.DatabaseVendor;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.flywaydb.core.api.MigrationVersion;
import org.jspecify.annotations.Nullable;

/**
 * One migration file.
 *
 * @param directory the directory of its migration set, with a trailing slash
 * @param script its path relative to {@code directory}, which is its name in the history table
 * @param vendor the only vendor that it applies to, or null for all
 * @param version null for a repeatable migration, which runs whenever its SQL changes
 * @param sql its text without a byte order mark and with LF line endings, so that every checkout inserts the same rows
 */
record MigrationScript(
        String directory,
        String script,
        @Nullable DatabaseVendor vendor,
        @Nullable MigrationVersion version,
        String description,
        String sql) {

    private static final Pattern FILE_NAME = Pattern.compile(
            "(?:(?<vendor>h2|mysql)/)?(?:V(?<version>\\d[\\d._]{0,48}?)(?<=\\d)|R)__(?<description>[^/]{1,200})\\.sql",
            Pattern.CASE_INSENSITIVE);

    /** @throws DiagnosticException if the file is misnamed or is not UTF-8 */
    static MigrationScript read(String directory, String script, byte[] bytes) {
        String path = directory + script;
        Matcher name = FILE_NAME.matcher(script);
        if (!name.matches()) {
            throw new DiagnosticException(Diagnostic.inFile(
                    path,
                    "a migration is named like V1__add_products.sql (two underscores) or R__views.sql, and is in "
                            + directory + " or in mysql/ or h2/ below it"));
        }
        String vendor = name.group("vendor");
        return new MigrationScript(
                directory,
                script,
                vendor == null ? null : DatabaseVendor.valueOf(vendor.toUpperCase(Locale.ROOT)),
                parseVersion(path, name.group("version")),
                name.group("description").replace('_', ' '),
                decodeUtf8(path, bytes).replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n"));
    }

    private static @Nullable MigrationVersion parseVersion(String path, @Nullable String digits) {
        if (digits == null) {
            return null;
        }
        if (!digits.matches("\\d+([._]\\d+)*") || digits.matches("[0._]+")) {
            throw new DiagnosticException(Diagnostic.inFile(path, "a version is a number above 0, such as 1 or 2.1"));
        }
        return MigrationVersion.fromVersion(digits);
    }

    private static String decodeUtf8(String path, byte[] bytes) {
        CharBuffer text = CharBuffer.allocate(bytes.length);
        boolean failed =
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError();
        String decoded = text.flip().toString();
        if (failed) {
            int line = 1 + (int) decoded.chars().filter(c -> c == '\n').count();
            int column = decoded.length() - decoded.lastIndexOf('\n');
            throw new DiagnosticException(
                    new Diagnostic(path, line, column, "this is not UTF-8; save the file as UTF-8"));
        }
        return decoded;
    }

    String getPath() {
        return directory + script;
    }

    /** The key that must be unique among one vendor's migrations. */
    Object getUniqueKey() {
        return version == null ? description : version;
    }

    boolean runsOn(DatabaseVendor targetVendor) {
        return vendor == null || vendor == targetVendor;
    }
}
