package dev.platen.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.digest.Digests;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BodySpoolTest {
    @TempDir
    private Path directory;

    private static byte[] createLargeBody(long seed) {
        byte[] bytes = new byte[300_000];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    @Test
    void bodiesInOneFileRetainTheirBytes() throws IOException {
        try (BodySpool spool = new BodySpool(directory)) {
            BodySpool.Body first = spool.readBody(new ByteArrayInputStream(createLargeBody(1)));
            BodySpool.Body second = spool.readBody(new ByteArrayInputStream(createLargeBody(2)));

            assertThat(first.opener().get()).hasBinaryContent(createLargeBody(1));
            assertThat(second.computeSha256Hex()).isEqualTo(Digests.computeSha256Hex(createLargeBody(2)));
        }
    }

    @Test
    void temporaryFileFailureIsNotUpstreamError() throws IOException {
        try (BodySpool spool = new BodySpool(directory.resolve("absent"))) {
            assertThatThrownBy(() -> spool.readBody(new ByteArrayInputStream(createLargeBody(1))))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageEndingWith("temporary file in " + directory.resolve("absent"));
        }
    }
}
