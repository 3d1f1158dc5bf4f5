package dev.platen.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.http.HttpResponse;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP response, as a test reads it. */
public record TestResponse(HttpResponse<byte[]> response) {

    public int getStatus() {
        return response.statusCode();
    }

    /** All values of a header, joined by commas; empty if there is none. */
    public String getHeader(String name) {
        return String.join(", ", response.headers().allValues(name));
    }

    public byte[] getBytes() {
        return response.body();
    }

    public String getText() {
        return new String(response.body(), UTF_8);
    }

    public JsonNode getJson() {
        return JsonMapper.shared().readTree(response.body());
    }

    /** Fails unless the status is 200. */
    @CanIgnoreReturnValue
    public TestResponse assertOk() {
        assertThat(getStatus()).as("%s: %s", response.uri(), getText()).isEqualTo(200);
        return this;
    }

    @Override
    public String toString() {
        return getStatus() + " " + getText();
    }
}
