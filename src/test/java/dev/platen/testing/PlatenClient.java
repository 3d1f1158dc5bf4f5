package dev.platen.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;

/** An HTTP client for one Platen's page and management ports on loopback. Does not follow redirects. */
public abstract class PlatenClient {

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public abstract int getPort();

    public abstract int getManagementPort();

    public String getUrl(String path) {
        return "http://localhost:" + getPort() + path;
    }

    public String getActuatorUrl(String endpoint) {
        return "http://localhost:" + getManagementPort() + "/actuator/" + endpoint;
    }

    /** Sends a GET. {@code headers} alternates names and values. */
    public TestResponse get(String path, String... headers) {
        return send("GET", getUrl(path), null, headers);
    }

    /** Returns the response text, and asserts status 200. */
    public String getPage(String path, String... headers) {
        return get(path, headers).assertOk().getText();
    }

    public TestResponse getActuator(String endpoint, String... headers) {
        return send("GET", getActuatorUrl(endpoint), null, headers);
    }

    /** Requests a refresh, which may be rejected. */
    public TestResponse tryRefresh() {
        return send("POST", getActuatorUrl("refresh"), null);
    }

    /** Requests a refresh, and asserts that it succeeds. */
    @CanIgnoreReturnValue
    public TestResponse refresh() {
        return tryRefresh().assertOk();
    }

    /** Requests a refresh, asserts that it is rejected, and returns its errors as {@code file:line: message}. */
    public List<String> getRefreshErrors() {
        TestResponse response = tryRefresh();
        assertThat(response.getStatus()).as(response.getText()).isEqualTo(422);
        return response.getJson()
                .get("problems")
                .valueStream()
                .map(problem -> problem.get("file").asString() + ":"
                        + problem.get("line").asInt() + ": "
                        + problem.get("message").asString())
                .toList();
    }

    public static TestResponse send(String method, String url, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url))
                .timeout(Duration.ofSeconds(90))
                .method(
                        method,
                        body == null ? HttpRequest.BodyPublishers.noBody() : HttpRequest.BodyPublishers.ofString(body));
        if (headers.length > 0) {
            request.headers(headers);
        }
        try {
            return new TestResponse(HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Sends {@code requestLine} and {@code headers} verbatim, where an HTTP client would reject or normalize them. */
    public static String sendRaw(int port, String requestLine, String... headers) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            String requestText =
                    requestLine + " HTTP/1.1\r\nConnection: close\r\n" + String.join("\r\n", headers) + "\r\n\r\n";
            socket.getOutputStream().write(requestText.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
