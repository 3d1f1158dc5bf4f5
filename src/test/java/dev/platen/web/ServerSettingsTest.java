package dev.platen.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.util.unit.DataSize;

/** A static directory behind a proxy that does the compression. */
class ServerSettingsTest {

    private static final String TEXT = "0123456789".repeat(500);

    @AutoClose
    static final TestSite directory = TestSite.createEmpty()
            .write("text.xsl", TestSite.createPrintingStylesheet("", "."))
            .write("page.xml", TestSite.createStyledDocument("text.xsl", "<a>" + TEXT + "</a>"))
            .write("file.txt", TEXT);

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            directory, "server.compression.enabled=false", "server.forward-headers-strategy=native");

    @ParameterizedTest
    @ValueSource(strings = {"/page.html", "/file.txt"})
    void nothingIsCompressedWhenCompressionIsDisabled(String path) {
        TestResponse response = platen.get(path, "Accept-Encoding", "gzip");

        assertThat(response.getHeader("Content-Encoding")).isEmpty();
        assertThat(response.getText()).isEqualTo(TEXT);
    }

    @Test
    void aConfiguredProxyMayPassAnyHost() throws IOException {
        assertThat(PlatenClient.sendRaw(platen.getPort(), "GET /file.txt", "Host: www.example"))
                .startsWith("HTTP/1.1 200");
    }

    @ParameterizedTest
    @CsvSource({"text/html;charset=UTF-8, 100, true", "text/html, 99, false", "text/css, 100, false", "a/b, 100, true"})
    void theConfiguredTypesAndSizeDecideCompression(String mediaType, long sizeBytes, boolean expected) {
        ServerProperties server = new ServerProperties();
        server.getCompression().setEnabled(true);
        server.getCompression().setMimeTypes(new String[] {"text/html"});
        server.getCompression().setAdditionalMimeTypes(new String[] {"a/b"});
        server.getCompression().setMinResponseSize(DataSize.ofBytes(100));

        assertThat(new CompressionPolicy(server).isCompressible(mediaType, sizeBytes))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"Legacy/1.0, false", "Modern/1.0, true"})
    void anExcludedUserAgentGetsNoGzip(String userAgent, boolean expected) {
        ServerProperties server = new ServerProperties();
        server.getCompression().setExcludedUserAgents(new String[] {"Legacy.*"});
        MockHttpServletRequest request = new MockHttpServletRequest();
        request.addHeader("Accept-Encoding", "gzip");
        request.addHeader("User-Agent", userAgent);

        assertThat(new CompressionPolicy(server).acceptsGzip(request)).isEqualTo(expected);
    }
}
