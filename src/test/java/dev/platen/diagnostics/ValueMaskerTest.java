package dev.platen.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueMaskerTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {0} must be a date, not "soon"                 | … must be a date, not …
            Invalid date "a" secret "b" (Too short)        | Invalid date … (Too short)
            Invalid QName {sec"ret} in "x"                 | Invalid QName …
            there is no file data/secret.xml               | there is no file …
            Unknown zone Hunter for $hunter                | Unknown zone … for $hunter
            Value "x" is wrong; did you mean "journal"?    | Value … is wrong; did you mean "journal"?
            """)
    void masksOnlyPossibleValues(String message, String expected) {
        assertThat(ValueMasker.maskValues(message, List.of("hunter"))).isEqualTo(expected);
    }

    @Test
    void masksQuotationThatExceedsLengthLimit() {
        assertThat(ValueMasker.maskValues("Invalid QName {" + "secret ".repeat(1_000) + "}", List.of()))
                .startsWith("Invalid QName …")
                .doesNotContain("secret");
    }
}
