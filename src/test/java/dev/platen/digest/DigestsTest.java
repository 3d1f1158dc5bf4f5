package dev.platen.digest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DigestsTest {

    @Test
    void computesSha256() {
        assertThat(Digests.computeSha256Hex("abc".getBytes(UTF_8)))
                .isEqualTo("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    }

    @Test
    void truncatesSha512OfUtf8() {
        assertThat(Digests.computeSha512Hex("caf\u00e9", 32)).isEqualTo("0c9dac7fe613719170790f08a5f7b9f5");
    }
}
