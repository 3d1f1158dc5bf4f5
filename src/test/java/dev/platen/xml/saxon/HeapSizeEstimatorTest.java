package dev.platen.xml.saxon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeapSizeEstimatorTest {

    private static final int MAX_OVERHEAD_BYTES = 4096;

    /** A segment has room for twice its text, up to 65,536 characters, at the width of its widest character. */
    @ParameterizedTest
    @CsvSource({
        "2000, é, 4000",
        "2000, →, 8000",
        "2000, \uD83D\uDE00, 12000",
        "67536, é, 69536",
        "67536, \uD83D\uDE00, 77536"
    })
    void textIsWeighedByWidthOfEachSegment(int length, String lastCharacter, long textBytes) {
        MemorySite site = new MemorySite()
                .withFile("data/a.xml", "<a>" + "a".repeat(length - 1) + "<b/>" + lastCharacter + "</a>");

        long bytes = HeapSizeEstimator.estimateBytes(
                site.getXmlCache().getDocument("data/a.xml", WhitespaceRule.PRESERVE_ALL));

        assertThat(bytes).isBetween(textBytes, textBytes + MAX_OVERHEAD_BYTES);
    }
}
