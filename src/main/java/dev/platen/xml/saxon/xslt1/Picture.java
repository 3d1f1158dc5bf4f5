package dev.platen.xml.saxon.xslt1;

import dev.platen.xml.saxon.xpath1.XPath1NumberConverter;

/** A compiled pattern of {@code format-number()}. As in libxslt, it computes in doubles and rounds halves up. */
record Picture(Symbols symbols, Affixes positive, Affixes negative, Digits digits) {

    /** The symbols of an {@code xsl:decimal-format}. */
    record Symbols(
            String point,
            String grouping,
            String minus,
            String percent,
            String perMille,
            int zero,
            String digit,
            String separator,
            String infinity,
            String notANumber) {}

    /** The text around the digits, and the factor that a percent or per-mille sign in it implies. */
    record Affixes(String prefix, String suffix, int factor) {}

    /**
     * How many digits are shown.
     *
     * @param groupSize zero for no groups
     * @param endsInPoint whether the point is shown though the pattern has no digits after it
     */
    record Digits(int minInteger, int groupSize, int minFraction, int maxFraction, boolean endsInPoint) {}

    private static final double MAX_LONG_VALUE = 1e18;

    String format(double number) {
        if (Double.isNaN(number)) {
            return symbols.notANumber();
        }
        if (Double.isInfinite(number)) {
            return number < 0 ? symbols.minus() + symbols.infinity() : symbols.infinity();
        }
        Affixes affixes = number < 0 ? negative : positive;
        double scale = Math.pow(10, digits.maxFraction());
        double magnitude = Math.min(Math.abs(number) * affixes.factor(), Double.MAX_VALUE);
        double rounded = Math.floor(scale * magnitude + 0.5) / scale;
        if (!Double.isFinite(rounded)) {
            rounded = magnitude;
        }
        double integerPart = Math.floor(rounded);
        StringBuilder text = new StringBuilder(24).append(affixes.prefix());
        boolean showsZero = digits.minInteger() + digits.minFraction() == 0;
        appendIntegerPart(text, integerPart > 0 || showsZero ? toDigits(integerPart) : "");
        appendFraction(text, toDigits(Math.floor(scale * (rounded - integerPart) + 0.5)));
        return text.append(affixes.suffix()).toString();
    }

    private static String toDigits(double integerPart) {
        return integerPart < MAX_LONG_VALUE
                ? Long.toString((long) integerPart)
                : XPath1NumberConverter.toText(integerPart);
    }

    private void appendIntegerPart(StringBuilder text, String integerPart) {
        for (int remaining = Math.max(integerPart.length(), digits.minInteger()); remaining > 0; remaining--) {
            appendDigit(text, integerPart, integerPart.length() - remaining);
            if (digits.groupSize() > 0 && remaining > 1 && (remaining - 1) % digits.groupSize() == 0) {
                text.append(symbols.grouping());
            }
        }
    }

    private void appendFraction(StringBuilder text, String fraction) {
        int start = fraction.length() - digits.maxFraction();
        int fractionLength = digits.maxFraction();
        while (fractionLength > digits.minFraction()
                && (start + fractionLength <= 0 || fraction.charAt(start + fractionLength - 1) == '0')) {
            fractionLength--;
        }
        if (fractionLength > 0 || digits.endsInPoint()) {
            text.append(symbols.point());
        }
        for (int i = 0; i < fractionLength; i++) {
            appendDigit(text, fraction, start + i);
        }
    }

    /** Appends a zero if {@code index} is negative. */
    private void appendDigit(StringBuilder text, String number, int index) {
        text.appendCodePoint(symbols.zero() + (index < 0 ? 0 : number.charAt(index) - '0'));
    }
}
