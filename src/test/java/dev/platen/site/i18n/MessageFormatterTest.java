package dev.platen.site.i18n;

import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.icu.util.TimeZone;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MessageFormatterTest {

    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "Asia/Tokyo"})
    void formatsDateIndependentlyOfServerTimeZone(String zone) {
        TimeZone originalZone = TimeZone.getDefault();
        TimeZone.setICUDefault(TimeZone.getTimeZone(zone));
        try {
            IcuMessage message =
                    IcuMessage.parse("{1, date, long}; {0, plural, other {{1, date, long} {1,time,HH:mm}}}", "en");
            assertThat(new MessageFormatter().formatMessage(message, Map.of("0", 2, "1", "2030-03-10T02:30:00")))
                    .isEqualTo("March 10, 2030; March 10, 2030 02:30");
        } finally {
            TimeZone.setICUDefault(originalZone);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"fr,en;q=x", "en-US.UTF-8,fr", "en;q=0.5,,-,fr;q=0.8", "en;q=2,\tfr", "419,de;q=0.1,fr-CH;q=0.2"
            })
    void skipsMalformedAcceptLanguageElement(String header) {
        assertThat(new SupportedLanguages(List.of("en", "de", "fr")).negotiate(header))
                .isEqualTo("fr");
    }

    @ParameterizedTest
    @CsvSource({"zh-TW,zh-Hant", "zh-HK,zh-Hant", "zh-CN,zh-Hans", "zh,zh-Hans"})
    void negotiatesScriptFromRegion(String header, String language) {
        assertThat(new SupportedLanguages(List.of("en", "zh-Hans", "zh-Hant")).negotiate(header))
                .isEqualTo(language);
    }
}
