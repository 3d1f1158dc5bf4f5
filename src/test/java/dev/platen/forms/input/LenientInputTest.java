package dev.platen.forms.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.icu.number.NumberFormatter;
import com.ibm.icu.number.Precision;
import com.ibm.icu.util.ULocale;
import dev.platen.site.pages.ParameterDefinition;
import dev.platen.site.pages.ParameterType;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.util.unit.DataSize;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.json.JsonMapper;

/** Examples of user input, and seeded property tests of the conversion from request body to values. */
class LenientInputTest {

    private static final String PAIRS = "application/x-www-form-urlencoded";
    private static final String JSON = "application/json";
    private static final List<String> LANGUAGES = List.of("en", "en-US", "en-GB", "en-IN", "fr", "de", "de-CH", "es");
    private static final FormBodyLimits LIMITS = new FormBodyLimits(DataSize.ofMegabytes(1), 10_000, 5_000);

    private static final FieldGroup FORM = createGroup("", createGroup("lines", createGroup("parts")));

    private final Random random = new Random(20_300_506);

    /** Creates a group with one field of each type, named after the type. */
    private static FieldGroup createGroup(String name, FieldGroup... repeats) {
        Map<String, FieldDefinition> fields = new HashMap<>();
        for (ParameterType type : ParameterType.values()) {
            String field = type.name().toLowerCase(Locale.ROOT);
            ParameterDefinition constraints = new ParameterDefinition(
                    field, type, false, null, null, null, null, List.of(), ParameterDefinition.Binding.SINGLE);
            fields.put(field, new FieldDefinition(constraints, false, false, 30, 4, false, null, null, null, null));
        }
        return new FieldGroup(name, fields, List.of(repeats), 0, 100, null);
    }

    private static FormValidator validateBody(String body, String mediaType, String language) {
        FormBody formBody =
                FormBody.read(new ByteArrayInputStream(body.getBytes(UTF_8)), -1, mediaType, LIMITS, language);
        return new FormValidator(formBody.toFormData(FORM), language, name -> null);
    }

    /** Returns the converted value, or the message key of the error. */
    private static String parseValue(String field, String input, String language) {
        FormValidator validator = validateBody(field + "=" + URLEncoder.encode(input, UTF_8), PAIRS, language);
        return validator.getErrors().isEmpty()
                ? String.valueOf(validator.getValues().get(field))
                : validator.getErrors().get(0).key();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            decimal | 1,234.5          | 1234.5              | 1234.5
            decimal | 1 234,5          | 1234.5              | 1234.5
            decimal | 1.234,5          | 1234.5              | 1234.5
            decimal | 1'234.5          | 1234.5              | 1234.5
            decimal | 1,5              | 1.5                 | 1.5
            decimal | −.5              | -0.5                | -0.5
            decimal | 0.125            | 0.125               | 0.125
            decimal | 1,234            | 1234                | 1.234
            decimal | 1.234            | 1.234               | form.number-ambiguous
            decimal | 1.234.567        | 1234567             | 1234567
            decimal | 1,2,3            | form.number         | form.number
            decimal | 12 5             | form.number         | form.number
            decimal | 1e9              | form.number         | form.number
            decimal | 0,00001          | form.decimals       | form.decimals
            integer | 1.000            | form.integer        | 1000
            integer | 1,000            | 1000                | form.integer
            integer | ١٢               | 12                  | 12
            integer | 9999999999999999999 | form.digits      | form.digits
            date    | 2030-02-01       | 2030-02-01          | 2030-02-01
            date    | 01/02/2030       | form.date-ambiguous | 2030-02-01
            date    | 25.12.2030       | 2030-12-25          | 2030-12-25
            date    | 12/25/2030       | 2030-12-25          | 2030-12-25
            date    | 1/2/30           | form.date-ambiguous | form.date-ambiguous
            date    | Feb 1st, 2030    | 2030-02-01          | form.date
            date    | 1er FEVR. 2030   | form.date           | 2030-02-01
            date    | 3 jui 2030       | form.date           | form.date
            date    | 2030-02-30       | form.date           | form.date
            """)
    void parsesCommonFormatsAndRejectsAmbiguousOnes(String field, String input, String english, String french) {
        assertThat(parseValue(field, input, "en")).isEqualTo(english);
        assertThat(parseValue(field, input, "fr")).isEqualTo(french);
    }

    @Test
    void roundTripsFormattedNumbers() {
        for (int i = 0; i < 3_000; i++) {
            String language = pickRandom(LANGUAGES);
            BigDecimal number = BigDecimal.valueOf(random.nextLong() >> (20 + random.nextInt(44)), random.nextInt(5));
            String local = NumberFormatter.withLocale(ULocale.forLanguageTag(language))
                    .precision(Precision.unlimited())
                    .format(number)
                    .toString();
            for (String input : List.of(local, number.toPlainString())) {
                boolean ambiguous =
                        List.of("fr", "de", "es").contains(language) && input.matches("-?[1-9]\\d{0,2}\\.\\d{3}");
                assertThat(parseValue("decimal", input, language))
                        .as("%s in %s", input, language)
                        .isEqualTo(
                                ambiguous
                                        ? "form.number-ambiguous"
                                        : number.stripTrailingZeros().toPlainString());
            }
        }
    }

    @Test
    void roundTripsFormattedDates() {
        for (int i = 0; i < 2_000; i++) {
            String language = pickRandom(LANGUAGES);
            LocalDate date = LocalDate.ofEpochDay(random.nextInt(60_000) - 25_000);
            String input = DateTimeFormatter.ofLocalizedDate(pickRandom(List.of(FormatStyle.LONG, FormatStyle.MEDIUM)))
                    .withLocale(Locale.forLanguageTag(language))
                    .format(date);

            assertThat(parseValue("date", input, language))
                    .as("%s in %s", input, language)
                    .isEqualTo(date.toString());
        }
    }

    @Test
    void ordersItemsByIndexInBothBodyFormats() {
        for (int i = 0; i < 500; i++) {
            Map<Long, String> texts = new TreeMap<>();
            for (int n = random.nextInt(8); n > 0; n--) {
                texts.put(
                        random.nextLong(1L << random.nextInt(1, 59)),
                        "a" + generateText(8, "&=+%<'\"\\[].é😀 \n") + "z");
            }
            List<String> pairs = new ArrayList<>(List.of("lines[x].string=1", "other[0].string=1", "position=9"));
            texts.forEach((index, text) -> pairs.add(URLEncoder.encode("lines[3].parts[" + index + "].string", UTF_8)
                    + "=" + URLEncoder.encode(text, UTF_8)));
            Collections.shuffle(pairs, random);
            List<?> parts =
                    texts.values().stream().map(text -> Map.of("string", text)).toList();
            String json = JsonMapper.shared().writeValueAsString(Map.of("lines", List.of(Map.of("parts", parts))));

            for (FormValidator validator :
                    List.of(validateBody(String.join("&", pairs), PAIRS, "en"), validateBody(json, JSON, "en"))) {
                assertThat(validator.getErrors()).isEmpty();
                assertThat(validator.getValues().listItems("parts"))
                        .map(part -> part.get("string"))
                        .containsExactlyElementsOf(texts.values());
            }
        }
    }

    @Test
    void randomBodyYieldsValuesErrorsOrStatus400() {
        List<String> names =
                List.of("string", "integer", "decimal", "date", "boolean", "lines[", "0].", "parts[", "1]");
        int[] outcomeCounts = new int[3];
        for (int i = 0; i < 20_000; i++) {
            String name = pickRandom(names) + (random.nextBoolean() ? "" : pickRandom(names) + pickRandom(names));
            String value =
                    generateText(14, pickRandom(List.of("0123456789.,-+ e", "0129/.- may", "%F0e9\"[]{}:\\u\0١")));
            boolean json = random.nextBoolean();
            try {
                FormValidator validator = json
                        ? validateBody("{\"" + name + "\":" + value + "}", JSON, pickRandom(LANGUAGES))
                        : validateBody(name + "=" + value, PAIRS, pickRandom(LANGUAGES));
                outcomeCounts[validator.getErrors().isEmpty() ? 0 : 1]++;
            } catch (ResponseStatusException e) {
                assertThat(e.getStatusCode().value()).isEqualTo(400);
                outcomeCounts[2]++;
            }
        }
        assertThat(Arrays.stream(outcomeCounts)).allMatch(count -> count > 500);
    }

    private <T> T pickRandom(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String generateText(int maxLength, String alphabet) {
        int[] letters = alphabet.codePoints().toArray();
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(maxLength), 0, letters.length).forEach(i -> text.appendCodePoint(letters[i]));
        return text.toString();
    }
}
