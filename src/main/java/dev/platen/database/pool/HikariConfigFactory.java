package dev.platen.database.pool;

import com.zaxxer.hikari.HikariConfig;
import dev.platen.database.DatabaseConnectionDetails;
import dev.platen.diagnostics.StartupException;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;

/** Binds {@code spring.datasource.hikari.*}, and rejects a lifetime setting that HikariCP would override. */
public final class HikariConfigFactory {

    private static final String PREFIX = "spring.datasource.hikari";

    private record AgeLimit(ToLongFunction<HikariConfig> effectiveValue, String allowed) {}

    private static final Map<String, AgeLimit> AGE_LIMITS = Map.of(
            "max-lifetime", new AgeLimit(HikariConfig::getMaxLifetime, "at least 30000"),
            "keepalive-time", new AgeLimit(HikariConfig::getKeepaliveTime, "at least 30000 and below max-lifetime"),
            "idle-timeout",
                    new AgeLimit(HikariConfig::getIdleTimeout, "at least 10000 and a second below max-lifetime"));

    private HikariConfigFactory() {}

    public static HikariConfig createConfig(Binder binder, DatabaseConnectionDetails connectionDetails) {
        HikariConfig config = new HikariConfig();
        // With HikariCP's defaults of 30s and 5s, an outage would block every request thread.
        config.setConnectionTimeout(5_000);
        config.setValidationTimeout(2_000);
        binder.bind(PREFIX, Bindable.ofInstance(config));
        config.setPoolName("main");
        config.setUsername(null); // The underlying data source has the credentials.
        config.setJdbcUrl(connectionDetails.toString()); // Only a hint: HikariCP treats MySQL's timeouts specially.
        config.validate();
        AGE_LIMITS.forEach((name, limit) -> binder.bind(PREFIX + "." + name, Long.class)
                .ifBound(configured -> {
                    long effective = limit.effectiveValue().applyAsLong(config);
                    if (effective != configured) {
                        throw new StartupException(
                                "%s.%s is %d ms, which HikariCP would replace with %d ms."
                                        .formatted(PREFIX, name, configured, effective),
                                "Give milliseconds: %s, or 0 for never.".formatted(limit.allowed()));
                    }
                }));
        return config;
    }
}
