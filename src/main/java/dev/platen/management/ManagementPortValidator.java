package dev.platen.management;

import dev.platen.diagnostics.StartupException;
import java.net.InetAddress;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementPortType;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Fails startup if Actuator would be reachable from other hosts without authorization. */
@Component
@ConditionalOnWebApplication
final class ManagementPortValidator {

    ManagementPortValidator(AdminProperties admin, Environment environment) {
        ManagementPortType port = ManagementPortType.get(environment);
        if (port == ManagementPortType.SAME) {
            throw new StartupException(
                    "management.server.port equals server.port, so pages and Actuator would share a port.",
                    "Give management.server.port a port other than server.port, or -1 to turn Actuator off.");
        }
        InetAddress address = Binder.get(environment)
                .bind("management.server.address", InetAddress.class)
                .orElse(null);
        boolean exposed = port == ManagementPortType.DIFFERENT && (address == null || !address.isLoopbackAddress());
        if (exposed && admin.token() == null && !admin.open()) {
            throw new StartupException(
                    "management.server.address (" + (address == null ? "all interfaces" : address.getHostAddress())
                            + ") is not a loopback address, and platen.admin.token is not set.",
                    "Set platen.admin.token. If only trusted callers can reach the port, set platen.admin.open=true instead.");
        }
    }
}
