package dev.platen.forms.input;

import com.ibm.icu.text.DateFormatSymbols;
import com.ibm.icu.text.DateTimePatternGenerator;
import com.ibm.icu.util.GregorianCalendar;
import com.ibm.icu.util.ULocale;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses dates in common input formats. Rejects a two-digit year and an ambiguous order of day and month. */
final class LenientDateParser {

    private static final int MAX_LENGTH = 60;

    /** A number with an optional ordinal suffix, or a word. */
    private static final Pattern PART = Pattern.compile("(\\d+)(?:st|nd|rd|th|er)?|(\\p{L}+)");

    private static final Pattern ALLOWED_CHARACTERS = Pattern.compile("[\\p{L}\\d ,./-]+");

    private enum FieldOrder {
        DAY_FIRST,
        MONTH_FIRST,
        UNKNOWN
    }

    /** Bounded by the number of the site's languages. */
    private static final Map<String, LenientDateParser> BY_LANGUAGE = new ConcurrentHashMap<>();

    private final FieldOrder order;

    /** The 12 format names followed by the 12 standalone names, which differ in inflected languages. */
    private final List<String> months = new ArrayList<>();

    private LenientDateParser(String language) {
        ULocale locale = ULocale.forLanguageTag(language);
        String pattern = DateTimePatternGenerator.getInstance(locale).getBestPattern("yMd");
        if (pattern.startsWith("d")) {
            order = FieldOrder.DAY_FIRST;
        } else {
            // "en" without a country covers both day-first and month-first regions.
            order = pattern.startsWith("M") && !locale.getCountry().isEmpty()
                    ? FieldOrder.MONTH_FIRST
                    : FieldOrder.UNKNOWN;
        }
        DateFormatSymbols symbols = new DateFormatSymbols(GregorianCalendar.class, locale);
        for (int context : List.of(DateFormatSymbols.FORMAT, DateFormatSymbols.STANDALONE)) {
            for (String month : symbols.getMonths(context, DateFormatSymbols.WIDE)) {
                months.add(foldText(month));
            }
        }
    }

    static LocalDate parse(String input, String language) throws InvalidValueException {
        String text = input.length() > MAX_LENGTH ? "" : foldText(LenientNumberParser.normalizeToAscii(input));
        if (!ALLOWED_CHARACTERS.matcher(text).matches()) {
            throw new InvalidValueException("date");
        }
        LocalDate date =
                BY_LANGUAGE.computeIfAbsent(language, LenientDateParser::new).parseParts(text);
        if (date == null) {
            throw new InvalidValueException("date");
        }
        return date;
    }

    private @Nullable LocalDate parseParts(String text) throws InvalidValueException {
        List<String> numbers = new ArrayList<>();
        TreeSet<Integer> namedMonths = new TreeSet<>();
        for (Matcher part = PART.matcher(text); part.find(); ) {
            String word = part.group(2);
            if (word == null) {
                numbers.add(part.group(1));
            } else if (word.length() >= 3) { // Shorter words, such as "of" and "de", are ignored.
                IntStream.range(0, months.size())
                        .filter(i -> months.get(i).startsWith(word))
                        .forEach(i -> namedMonths.add(i % 12 + 1));
            }
        }
        if (namedMonths.size() > 1
                || numbers.size() + namedMonths.size() != 3
                || numbers.stream().anyMatch(number -> number.length() == 3 || number.length() > 4)) {
            return null;
        }
        boolean yearFirst = numbers.get(0).length() == 4;
        String year = numbers.remove(yearFirst ? 0 : numbers.size() - 1);
        if (year.length() != 4) {
            throw new InvalidValueException("date-ambiguous");
        }
        int first = Integer.parseInt(numbers.get(0));
        if (!namedMonths.isEmpty()) {
            return createDate(year, namedMonths.first(), first);
        }
        int second = Integer.parseInt(numbers.get(1));
        return yearFirst
                ? createDate(year, first, second)
                : resolveAmbiguity(createDate(year, second, first), createDate(year, first, second));
    }

    private @Nullable LocalDate resolveAmbiguity(@Nullable LocalDate dayFirst, @Nullable LocalDate monthFirst)
            throws InvalidValueException {
        if (dayFirst == null || monthFirst == null || dayFirst.equals(monthFirst)) {
            return dayFirst == null ? monthFirst : dayFirst;
        }
        return switch (order) {
            case DAY_FIRST -> dayFirst;
            case MONTH_FIRST -> monthFirst;
            case UNKNOWN -> throw new InvalidValueException("date-ambiguous");
        };
    }

    /**
     * Returns null for an invalid date or a year before 1583, for which the drivers and ICU use the Julian calendar.
     */
    private static @Nullable LocalDate createDate(String digits, int month, int day) {
        int year = Integer.parseInt(digits);
        boolean exists = year >= 1583
                && month >= 1
                && month <= 12
                && YearMonth.of(year, month).isValidDay(day);
        return exists ? LocalDate.of(year, month, day) : null;
    }

    private static String foldText(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT);
    }
}
