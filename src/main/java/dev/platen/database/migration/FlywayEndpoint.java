package dev.platen.database.migration;

import dev.platen.database.Database;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.site.SiteDirectory;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.http.HttpStatus;

/** Reports and repairs both schema histories. The repair command cannot open the H2 file while a server has it open. */
@Endpoint(id = "flyway")
public final class FlywayEndpoint {

    /** The body of a response. Not an {@code OperationResponseBody}, whose mapper would omit null fields. */
    sealed interface FlywayDescriptor {}

    record HistoriesDescriptor(List<MigrationDescriptor> platen, List<MigrationDescriptor> site)
            implements FlywayDescriptor {}

    record RepairDescriptor(List<String> repaired) implements FlywayDescriptor {}

    record ErrorDescriptor(List<Diagnostic> problems) implements FlywayDescriptor {}

    record MigrationDescriptor(
            String script,
            @Nullable String version,
            String description,
            MigrationState state,
            @Nullable Instant installedOn,
            @Nullable Integer executionTime) {

        static MigrationDescriptor of(MigrationInfo info) {
            return new MigrationDescriptor(
                    info.getScript(),
                    info.isVersioned() ? info.getVersion().toString() : null,
                    info.getDescription(),
                    info.getState(),
                    info.getInstalledOn() == null ? null : info.getInstalledOn().toInstant(),
                    info.getExecutionTime());
        }
    }

    private final Database database;
    private final MigrationRefreshListener migrations;
    private final SiteDirectory site;

    public FlywayEndpoint(Database database, MigrationRefreshListener migrations, SiteDirectory site) {
        this.database = database;
        this.migrations = migrations;
        this.site = site;
    }

    @ReadOperation
    WebEndpointResponse<FlywayDescriptor> getHistories() {
        return createResponse(
                () -> new HistoriesDescriptor(
                        describeHistory(new MigrationRunner(database, MigrationSet.ofPlaten())),
                        describeHistory(migrations.createRunner())),
                HttpStatus.SERVICE_UNAVAILABLE);
    }

    @WriteOperation
    WebEndpointResponse<FlywayDescriptor> repairHistories() {
        return createResponse(() -> new RepairDescriptor(migrations.repair(site)), HttpStatus.UNPROCESSABLE_CONTENT);
    }

    private static List<MigrationDescriptor> describeHistory(MigrationRunner runner) {
        return runner.listMigrations().stream().map(MigrationDescriptor::of).toList();
    }

    private static WebEndpointResponse<FlywayDescriptor> createResponse(
            Supplier<FlywayDescriptor> body, HttpStatus errorStatus) {
        try {
            return new WebEndpointResponse<>(body.get());
        } catch (DiagnosticException e) {
            return new WebEndpointResponse<>(new ErrorDescriptor(e.getDiagnostics()), errorStatus.value());
        }
    }
}
