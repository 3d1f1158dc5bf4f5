package dev.platen.proxy;

import java.util.List;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.stereotype.Component;

/** {@code GET /actuator/upstreams}: the requests, latency and errors of each upstream that has been contacted. */
@Component
@ConditionalOnWebApplication
@Endpoint(id = "upstreams")
public class UpstreamsEndpoint {

    record UpstreamsDescriptor(List<Upstream.Descriptor> upstreams) {}

    private final ProxyService proxy;

    UpstreamsEndpoint(ProxyService proxy) {
        this.proxy = proxy;
    }

    @ReadOperation
    UpstreamsDescriptor listUpstreams() {
        return new UpstreamsDescriptor(proxy.describeUpstreams());
    }
}
