package dev.platen.forms.input;

import com.ibm.icu.text.DecimalFormatSymbols;
import com.ibm.icu.util.ULocale;
import java.math.BigDecimal;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses numbers in common input formats. ICU's lenient parser is unsuitable: it ignores a grouping separator at any
 * position, and parses "1,5" in English as 15.
 */
final class LenientNumberParser {

    private static final int MAX_LENGTH = 80;

    private static final Pattern UNGROUPED = Pattern.compile("(?<integer>\\d*)((?<separator>[.,])(?<fraction>\\d*))?");

    /** Groups of three digits, or Indian grouping: groups of two before the last three. */
    private static final Pattern GROUPED = Pattern.compile(
            "(?<integer>[1-9]\\d{0,2}(?<grouping>[., ])((\\d{3}\\k<grouping>)*|(\\d{2}\\k<grouping>)*)\\d{3})"
                    + "((?!\\k<grouping>)[.,](?<fraction>\\d*))?");

    /** Bounded by the number of the site's languages. */
    private static final Map<String, Character> DECIMAL_SEPARATORS = new ConcurrentHashMap<>();

    private LenientNumberParser() {}

    static char getDecimalSeparator(String language) {
        return DECIMAL_SEPARATORS.computeIfAbsent(
                language,
                tag -> DecimalFormatSymbols.getInstance(ULocale.forLanguageTag(tag))
                                        .getDecimalSeparator()
                                == ','
                        ? ','
                        : '.');
    }

    static Long parseInteger(String text, String language) throws InvalidValueException {
        BigDecimal number = parse(text, language, true);
        if (number.scale() > 0) {
            // This includes 1.000, which may mean 1000.
            throw new InvalidValueException("integer");
        }
        if (number.precision() > 18) {
            throw new InvalidValueException("digits", 18);
        }
        return number.longValueExact();
    }

    static BigDecimal parseDecimal(String text, String language) throws InvalidValueException {
        return parse(text, language, false);
    }

    private static BigDecimal parse(String input, String language, boolean integerOnly) throws InvalidValueException {
        String text = input.length() > MAX_LENGTH ? "" : normalizeToAscii(input);
        boolean negative = text.startsWith("-");
        String digits = negative || text.startsWith("+") ? text.substring(1).strip() : text;
        Matcher ungrouped = UNGROUPED.matcher(digits);
        Matcher grouped = GROUPED.matcher(digits);
        boolean isUngrouped = ungrouped.matches() && digits.chars().anyMatch(Character::isDigit);
        boolean isGrouped = grouped.matches();
        if (!isUngrouped && !isGrouped) {
            throw new InvalidValueException(integerOnly ? "integer" : "number");
        }
        Matcher match = isUngrouped && (!isGrouped || isFraction(ungrouped.group("separator"), language, integerOnly))
                ? ungrouped
                : grouped;
        String fraction = match.group("fraction");
        BigDecimal number = new BigDecimal(
                "0" + match.group("integer").replaceAll("\\D", "") + (fraction == null ? "" : "." + fraction));
        return negative ? number.negate() : number;
    }

    /** Disambiguates 1,234 and 1.234. An HTML number input submits "." as the decimal separator in every language. */
    private static boolean isFraction(String separator, String language, boolean integerOnly)
            throws InvalidValueException {
        if (separator.charAt(0) == getDecimalSeparator(language)) {
            return true;
        }
        if (separator.equals(".") && !integerOnly) {
            throw new InvalidValueException("number-ambiguous");
        }
        return false;
    }

    /** Converts Unicode digits, minus signs and separators to their ASCII equivalents. */
    static String normalizeToAscii(String text) {
        StringBuilder ascii = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if (Character.isDigit(c)) {
                ascii.append(Character.digit(c, 10));
            } else if (Character.isSpaceChar(c) || "'\u2019\u066C".indexOf(c) >= 0) {
                ascii.append(' ');
            } else if (c == '\u2212' || c == '\u2013') {
                ascii.append('-');
            } else if (Character.getType(c) != Character.FORMAT) {
                ascii.appendCodePoint(c == '\u066B' ? '.' : c);
            }
        });
        return ascii.toString();
    }
}
