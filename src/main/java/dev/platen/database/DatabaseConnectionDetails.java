package dev.platen.database;

import com.zaxxer.hikari.util.DriverDataSource;
import dev.platen.database.pool.MySqlSessionDataSource;
import dev.platen.diagnostics.StartupException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.h2.engine.Constants;

/** A database's URL and credentials. {@link #toString} omits the password. */
public record DatabaseConnectionDetails(String url, String username, String password) {

    /** Driver properties that ensure durability and consistent results. A URL cannot override them. */
    private static final Map<DatabaseVendor, Map<String, String>> FIXED_PROPERTIES = Map.of(
            DatabaseVendor.H2,
            Map.of(
                    "WRITE_DELAY", "0", // Otherwise a hard kill loses committed rows, and IDs repeat.
                    "TIME ZONE", "UTC"),
            DatabaseVendor.MYSQL,
            Map.of(
                    "connectionTimeZone", "+00:00", // "UTC" needs the server's time zone tables.
                    "forceConnectionTimeZoneToSession", "true",
                    "continueBatchOnError", "false", // Otherwise a later error hides the first.
                    "characterEncoding", "UTF-8"));

    /** Driver properties that apply unless the URL sets them. */
    private static final Map<DatabaseVendor, Map<String, String>> DEFAULT_PROPERTIES = Map.of(
            DatabaseVendor.H2,
            Map.of(
                    "MODE", "MySQL",
                    "DATABASE_TO_LOWER", "TRUE",
                    "CASE_INSENSITIVE_IDENTIFIERS", "TRUE",
                    "IGNORECASE", "TRUE",
                    "NON_KEYWORDS", "VALUE,YEAR,MONTH,DAY,HOUR,MINUTE,SECOND",
                    "LOCK_TIMEOUT", "10000",
                    "MAX_COMPACT_TIME", "0", // H2Compactor compacts the open file; H2 need not do so on closing.
                    "TRACE_LEVEL_FILE", "0", // The trace file would repeat every failed statement with its values.
                    "DB_CLOSE_ON_EXIT", "FALSE"), // Requests still finish while the JVM shuts down.
            DatabaseVendor.MYSQL,
            Map.of(
                    "connectTimeout", "5000",
                    "socketTimeout", "60000",
                    "rewriteBatchedStatements", "true", // Otherwise each row of a batch is a round trip.
                    "cachePrepStmts", "true", // Otherwise the driver parses a statement again for each use.
                    "prepStmtCacheSqlLimit", "2048"));

    private static final String EMBEDDED_NAME = "platen";
    private static final Pattern H2_FILE = Pattern.compile("^jdbc:h2:(file:)?(?=[./~]|[A-Za-z]:[\\\\/])");
    private static final Pattern SECRETS = Pattern.compile("(?i)(?<=//)[^/?]*@|,?(?<=[(,])\\s*password\\d?=[^,)]*");

    public DatabaseConnectionDetails {
        if (DatabaseVendor.of(url).isEmpty()) {
            throw new StartupException(
                    "spring.datasource.url names neither MySQL nor H2.",
                    "Give a URL such as jdbc:mysql://localhost:3306/platen, or none to use the embedded database.");
        }
    }

    /** Returns the URL of the embedded database in {@code dataDir}. */
    static String createEmbeddedUrl(Path dataDir) {
        String file =
                dataDir.toAbsolutePath().normalize().resolve(EMBEDDED_NAME).toString();
        if (file.contains(";")) {
            throw new StartupException(
                    "H2 cannot store a database in " + dataDir + ", because the path contains a semicolon.",
                    "Set platen.data-dir to another directory.");
        }
        return "jdbc:h2:file:" + file;
    }

    public static boolean embeddedFileExists(Path dataDir) {
        return Files.exists(dataDir.resolve(EMBEDDED_NAME + Constants.SUFFIX_MV_FILE));
    }

    public DatabaseVendor getVendor() {
        return DatabaseVendor.of(url).orElseThrow();
    }

    /** Creates an unpooled data source with Platen's driver properties. */
    public DataSource createDataSource() {
        return createDataSource(new Properties());
    }

    public DataSource createDataSource(Properties overrides) {
        Properties properties = new Properties();
        DEFAULT_PROPERTIES.getOrDefault(getVendor(), Map.of()).forEach((name, value) -> {
            if (!createPropertyPattern(name).matcher(url).find()) {
                properties.put(name, value);
            }
        });
        properties.putAll(overrides);
        // An interrupt closes an ordinary file channel under H2, which can corrupt the file; "async:" is immune.
        String safeUrl = H2_FILE.matcher(url).replaceFirst("jdbc:h2:async:");
        for (var fixed : FIXED_PROPERTIES.getOrDefault(getVendor(), Map.of()).entrySet()) {
            properties.put(fixed.getKey(), fixed.getValue());
            if (getVendor() == DatabaseVendor.H2) { // H2 rejects a duplicate setting; Connector/J prefers the property.
                safeUrl = createPropertyPattern(fixed.getKey()).matcher(safeUrl).replaceAll("");
            }
        }
        DataSource driver = new DriverDataSource(
                safeUrl, null, properties, username.isEmpty() ? null : username, password.isEmpty() ? null : password);
        return getVendor() == DatabaseVendor.MYSQL ? new MySqlSessionDataSource(driver) : driver;
    }

    private static Pattern createPropertyPattern(String name) {
        return Pattern.compile("[;?&]" + name + "=[^;&]*", Pattern.CASE_INSENSITIVE);
    }

    /** The URL without credentials or settings. */
    @Override
    public String toString() {
        return SECRETS.matcher(url).replaceAll("").replaceFirst("[?;].*", "");
    }
}
