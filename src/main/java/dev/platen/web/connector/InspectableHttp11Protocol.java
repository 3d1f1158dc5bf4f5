package dev.platen.web.connector;

import java.util.Set;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.tomcat.util.net.NioChannel;
import org.apache.tomcat.util.net.SocketWrapperBase;

/**
 * Tomcat's default protocol with no change in behaviour. It exposes the open connections to {@link SlowClientReaper},
 * because {@code getEndpoint()} is protected. Public because Tomcat instantiates it by name.
 */
public final class InspectableHttp11Protocol extends Http11NioProtocol {

    Set<SocketWrapperBase<NioChannel>> getConnections() {
        return getEndpoint().getConnections();
    }
}
