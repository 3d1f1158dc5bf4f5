package dev.platen.sources.loader;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.platen.testing.MockUpstream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.BasicHttpClientResponseHandler;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the client manages connections, against servers on loopback. */
class UpstreamClientTest {

    private static final String PASSWORD = "password";

    @AutoClose
    final UpstreamClient client = new UpstreamClient();

    /** Presents and trusts one self-signed certificate for localhost. */
    private static SSLContext createTlsContext(Path keyStore) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                keyStore.toString()));
        command.addAll(
                List.of(("-genkeypair -keyalg EC -dname CN=localhost -ext san=dns:localhost -storepass " + PASSWORD)
                        .split(" ", -1)));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        assertThat(keytool.waitFor()).isZero();
        char[] password = PASSWORD.toCharArray();
        return SSLContexts.custom()
                .loadKeyMaterial(keyStore, password, password)
                .loadTrustMaterial(keyStore, password)
                .build();
    }

    /** The client reads the JVM's default TLS context once, when it is created. */
    private void initializeClient(SSLContext tlsContext) throws Exception {
        SSLContext original = SSLContext.getDefault();
        SSLContext.setDefault(tlsContext);
        try {
            client.getClient();
        } finally {
            SSLContext.setDefault(original);
        }
    }

    @Test
    void aConnectionWithAClientCertificateIsReused(@TempDir Path directory) throws Exception {
        SSLContext tlsContext = createTlsContext(directory.resolve("keys.p12"));
        initializeClient(tlsContext);
        Set<Integer> clientPorts = ConcurrentHashMap.newKeySet();
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tlsContext) {
            @Override
            public void configure(HttpsParameters connection) {
                SSLParameters parameters = tlsContext.getDefaultSSLParameters();
                parameters.setNeedClientAuth(true);
                connection.setSSLParameters(parameters);
            }
        });
        server.createContext("/", exchange -> {
            clientPorts.add(exchange.getRemoteAddress().getPort());
            MockUpstream.respondWithXml("<a/>").handle(exchange);
        });
        server.start();
        try {
            for (int i = 0; i < 3; i++) {
                HttpGet request =
                        new HttpGet("https://localhost:" + server.getAddress().getPort() + "/");
                assertThat(client.getClient().execute(request, new BasicHttpClientResponseHandler()))
                        .isEqualTo("<a/>");
            }
        } finally {
            server.stop(0);
        }
        assertThat(clientPorts).hasSize(1);
    }

    @Test
    void noSocketTimeoutPreemptsTheTimeoutOfASource() throws Exception {
        try (MockUpstream upstream = new MockUpstream()) {
            upstream.setHandler("/", MockUpstream.respondWithXml("<a/>"));
            HttpClientContext context = HttpClientContext.create();
            client.getClient()
                    .execute(
                            new HttpGet("http://" + upstream.getHost()), context, new BasicHttpClientResponseHandler());
            assertThat(context.getEndpointDetails().getSocketTimeout().toMilliseconds())
                    .isZero();
        }
    }
}
