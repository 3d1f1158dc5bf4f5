package dev.platen.database.pool;

import dev.platen.database.Database;
import dev.platen.database.pool.ConnectionTracker.ConnectionDescriptor;
import java.util.List;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;

/** Reports the pooled connections, and retires them on request. */
@Endpoint(id = "connections")
public final class ConnectionsEndpoint {

    record ConnectionsDescriptor(List<ConnectionDescriptor> connections, long retired)
            implements OperationResponseBody {}

    private final Database database;

    public ConnectionsEndpoint(Database database) {
        this.database = database;
    }

    @ReadOperation
    ConnectionsDescriptor getConnections() {
        return new ConnectionsDescriptor(
                database.getConnectionTracker().getConnections(),
                database.getConnectionTracker().getRetiredCount());
    }

    @WriteOperation
    ConnectionsDescriptor retireConnections() {
        database.retireConnections();
        return getConnections();
    }
}
