package dev.platen.web.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.util.List;
import org.apache.catalina.Valve;
import org.apache.catalina.valves.RemoteIpValve;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.tomcat.TomcatWebServer;
import org.springframework.boot.web.server.context.WebServerApplicationContext;

class ForwardedHeaderDefaultsTest {

    /** {@code ProxyTest} covers the deprecated name. */
    @ParameterizedTest
    @CsvSource({
        "spring.main.cloud-platform=kubernetes, false",
        "server.request.header.forwarded.strategy=web-server, true"
    })
    void trustsForwardedHeadersOnlyWhenConfigured(String setting, boolean expected) throws IOException {
        try (TestSite directory = TestSite.createEmpty().write("a.txt", "a");
                RunningPlaten platen = RunningPlaten.start(directory, setting, "platen.shutdown.notice=0")) {
            WebServerApplicationContext context = (WebServerApplicationContext)
                    platen.getBean(ShutdownDelayListener.class).context();
            TomcatWebServer server = (TomcatWebServer) context.getWebServer();
            List<Valve> valves =
                    List.of(server.getTomcat().getEngine().getPipeline().getValves());

            assertThat(valves.stream().anyMatch(RemoteIpValve.class::isInstance))
                    .isEqualTo(expected);
        }
    }
}
