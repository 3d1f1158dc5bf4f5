package dev.platen.testing;

import dev.platen.database.Database;
import dev.platen.database.DatabaseConnectionDetails;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.mock.env.MockEnvironment;

/** A database created for one test or test class. */
public record TempDatabase(DatabaseConnectionDetails connectionDetails) {

    /** Returns the Spring properties for this database, with a small pool for a fast startup. */
    public Map<String, String> getProperties() {
        return Map.of(
                "spring.datasource.url", connectionDetails.url(),
                "spring.datasource.username", connectionDetails.username(),
                "spring.datasource.password", connectionDetails.password(),
                "spring.datasource.hikari.maximum-pool-size", "4");
    }

    /**
     * Returns {@link #getProperties} and {@code extraSettings} as {@code name=value}, for {@link RunningPlaten} and
     * {@link PlatenProcess}.
     */
    public String[] getSettings(String... extraSettings) {
        return Stream.concat(getProperties().entrySet().stream().map(Object::toString), Stream.of(extraSettings))
                .toArray(String[]::new);
    }

    /** Creates a client that runs each statement on a new connection, outside Platen's pools. */
    public JdbcClient createJdbcClient() {
        return JdbcClient.create(connectionDetails.createDataSource());
    }

    /** Opens the database without Spring and without migrating it. The caller closes it. */
    public Database open() {
        return open(Map.of());
    }

    public Database open(Map<String, String> overrides) {
        return Database.open(createEnvironment(overrides), TempDirectory.PATH);
    }

    public Environment createEnvironment(Map<String, String> overrides) {
        Map<String, String> properties = new HashMap<>(getProperties());
        properties.putAll(overrides);
        MockEnvironment environment = new MockEnvironment();
        properties.forEach(environment::setProperty);
        return environment;
    }
}
