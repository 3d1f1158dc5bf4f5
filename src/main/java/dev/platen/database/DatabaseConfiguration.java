package dev.platen.database;

import dev.platen.database.migration.FlywayEndpoint;
import dev.platen.database.migration.MigrationRefreshListener;
import dev.platen.database.pool.ConnectionMeters;
import dev.platen.database.pool.ConnectionsEndpoint;
import dev.platen.site.SiteDirectory;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/**
 * Opens the database. Boot builds {@code JdbcClient} and transactions on the data source given here.
 *
 * <p>A refresh listener resolves the {@link Database} only for a site that uses it. A command, whose beans are lazy, then
 * starts neither H2 nor Flyway for any other site.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnDatabase
class DatabaseConfiguration {

    @Bean
    DatabaseAccessMode databaseAccessMode(Environment environment, SiteDirectory site) {
        return DatabaseAccessMode.of(environment, site.dataDir());
    }

    @Bean
    Database database(Environment environment, DatabaseAccessMode accessMode) {
        return DatabaseFactory.openDatabase(environment, accessMode);
    }

    @Bean(destroyMethod = "")
    DataSource dataSource(Database database) {
        return database.getDataSource();
    }

    /** Does not open the database, since a site with forms may not need it for a command. */
    @Bean
    DatabaseVendor vendor(Environment environment, DatabaseAccessMode accessMode) {
        return accessMode != DatabaseAccessMode.REPLAY && Database.isShared(environment)
                ? DatabaseVendor.MYSQL
                : DatabaseVendor.H2;
    }

    @Bean
    MigrationRefreshListener migrationRefreshListener(
            ObjectProvider<Database> database, DatabaseAccessMode accessMode) {
        return new MigrationRefreshListener(database::getObject, accessMode);
    }

    /** Waits last, so that the pools fill while the rest of Platen starts. */
    @Bean
    SmartInitializingSingleton fullPools(Database database, DatabaseAccessMode accessMode) {
        return accessMode == DatabaseAccessMode.SERVE ? database::awaitFullPools : () -> {};
    }

    @Bean
    FlywayEndpoint flywayEndpoint(Database database, MigrationRefreshListener migrations, SiteDirectory site) {
        return new FlywayEndpoint(database, migrations, site);
    }

    @Bean
    ConnectionsEndpoint connectionsEndpoint(Database database) {
        return new ConnectionsEndpoint(database);
    }

    @Bean
    ConnectionMeters connectionMeters(Database database) {
        return new ConnectionMeters(database.getConnectionTracker());
    }

    /** This bean name replaces Boot's indicator. */
    @Bean
    DatabaseHealthIndicator dbHealthIndicator(Database database) {
        return new DatabaseHealthIndicator(database);
    }
}
