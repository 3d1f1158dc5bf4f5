package dev.platen.xml.saxon.xpath1;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Converts between numbers and strings, by the rules of XPath 1.0 and with the precision of libxslt. */
public final class XPath1NumberConverter {

    private static final int SIGNIFICANT_DIGITS = 15;
    private static final double MAX_EXACT_INTEGER = 1e15;
    private static final MathContext PRECISION = new MathContext(SIGNIFICANT_DIGITS, RoundingMode.HALF_EVEN);
    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(0, SIGNIFICANT_DIGITS)
            .mapToDouble(n -> Math.pow(10, n))
            .toArray();

    private static final Pattern NUMBER_WITH_EXPONENT =
            Pattern.compile("\\s*+(-?(?:\\d++\\.?\\d*+|\\.\\d++))[eE]([+-]?)(\\d*+)\\s*+");

    private XPath1NumberConverter() {}

    /** Formats {@code number} with 15 significant digits and no exponent. */
    public static String toText(double number) {
        long integerPart = (long) number;
        if ((double) integerPart == number && Math.abs(number) < MAX_EXACT_INTEGER) {
            return Long.toString(integerPart);
        }
        if (!Double.isFinite(number)) {
            return Double.toString(number);
        }
        BigDecimal exact = new BigDecimal(number);
        BigDecimal rounded = exact.round(PRECISION);
        if (integerPart != 0 && -10 < integerPart && integerPart < 10 && rounded.doubleValue() != number) {
            // Between 1 and 10, libxslt gives one digit more.
            rounded = exact.setScale(SIGNIFICANT_DIGITS, RoundingMode.HALF_EVEN);
        }
        return rounded.stripTrailingZeros().toPlainString();
    }

    /** As {@link #toText}, but with libxml2's exponent above 10^9, unless the number is a C int, and below 10^-5. */
    static String toTextWithExponent(double number) {
        double magnitude = Math.abs(number);
        boolean isInt = magnitude < Integer.MAX_VALUE && Math.rint(number) == number;
        if (isInt || !Double.isFinite(number) || (magnitude >= 1e-5 && magnitude <= 1e9)) {
            return toText(number);
        }
        BigDecimal rounded = new BigDecimal(number).round(PRECISION);
        int exponent = rounded.precision() - rounded.scale() - 1;
        return rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    /** Parses the numbers with an exponent that libxml2 accepts. Returns NaN for any other text. */
    static double parseWithExponent(String text) {
        Matcher number = NUMBER_WITH_EXPONENT.matcher(text);
        return number.matches()
                ? Double.parseDouble(number.group(1) + "e" + number.group(2) + "0" + number.group(3))
                : Double.NaN;
    }

    /**
     * Accepts digits with an optional minus sign and decimal point. Returns NaN for a plus sign, an exponent or "INF".
     */
    public static double parse(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && text.charAt(start) <= ' ') {
            start++;
        }
        while (start < end && text.charAt(end - 1) <= ' ') {
            end--;
        }
        boolean negative = start < end && text.charAt(start) == '-';
        long significand = 0;
        int digitCount = 0;
        int pointIndex = -1;
        for (int i = negative ? start + 1 : start; i < end; i++) {
            char character = text.charAt(i);
            if (character >= '0' && character <= '9') {
                significand = significand * 10 + (character - '0');
                digitCount++;
            } else if (character == '.' && pointIndex < 0) {
                pointIndex = digitCount;
            } else {
                return Double.NaN;
            }
        }
        if (digitCount == 0) {
            return Double.NaN;
        }
        if (digitCount > SIGNIFICANT_DIGITS) {
            return Double.parseDouble(text);
        }
        // Both operands are exact, so their quotient is correctly rounded.
        double magnitude = significand / POWERS_OF_TEN[pointIndex < 0 ? 0 : digitCount - pointIndex];
        return negative ? -magnitude : magnitude;
    }
}
