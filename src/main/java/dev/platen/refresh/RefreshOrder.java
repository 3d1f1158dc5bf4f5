package dev.platen.refresh;

/**
 * The order of the {@link RefreshListener}s within each phase of a refresh. This enum is the only definition of that
 * order; Spring's {@code @Order} has no effect on a listener. The {@link ClusterCoordinator} is notified after the last
 * phase.
 */
public enum RefreshOrder {
    /** Reads the account policy. */
    ACCOUNTS,
    /** Reads and applies the site's migrations. Precedes every listener that uses the site's tables. */
    MIGRATIONS,
    /** Reads the record definitions and validates them against the migrated tables. */
    RECORDS,
    /** Reads the forms, which refer to the account policy and the record definitions. */
    FORMS,
    /** Compiles the schemas. */
    VALIDATION,

    /** Prefetches ID blocks at startup, including those of ID classes that the migrations added. */
    IDS,
    /** Invalidates the cached pages of the previous generation. */
    PAGE_CACHE,
    /** Reads the data sources, and replaces SQL sources if migrations were applied. */
    SOURCES,
    /** Listeners that no other listener depends on, such as the checks of a command. They run in registration order. */
    LAST
}
