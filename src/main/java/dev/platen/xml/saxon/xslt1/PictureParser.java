package dev.platen.xml.saxon.xslt1;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Reads a pattern of {@code format-number()}. One that is malformed formats as "0.0####", as in libxslt. */
final class PictureParser {

    /** Limits the scale factor, 10 to the power of the digit count, to the range of a double. */
    private static final int MAX_FRACTION_DIGITS = 300;

    private static final Pattern QUOTED = Pattern.compile("'([^']*)'");

    private final Picture.Symbols symbols;
    private final String zero;
    private final Pattern syntax;

    PictureParser(Picture.Symbols symbols) {
        this.symbols = symbols;
        this.zero = Character.toString(symbols.zero());
        String hash = quoteSymbol(symbols.digit());
        String zeroDigit = quoteSymbol(zero);
        String comma = symbols.grouping().equals(symbols.point()) ? "" : quoteSymbol(symbols.grouping());
        String point = quoteSymbol(symbols.point());
        String semicolon = quoteSymbol(symbols.separator());
        String numeric = hash + zeroDigit + comma + point;
        String affix = "(?:'[^']*+'|[^" + numeric + semicolon + "])*+";
        syntax = Pattern.compile("(?<prefix>" + affix + ")"
                + "(?<whole>[" + hash + comma + "]*+[" + zeroDigit + comma + "]*+)"
                + "(?:" + point + "(?<fraction>[" + zeroDigit + comma + "]*+[" + hash + comma + "]*+))?"
                + "(?<suffix>" + affix + ")"
                + "(?:" + semicolon + "(?<minusPrefix>" + affix + ")[" + numeric + "]*+(?<minusSuffix>" + affix
                + "))?");
    }

    private static String quoteSymbol(String symbol) {
        return symbol.isEmpty() ? "" : Pattern.quote(symbol);
    }

    Picture parse(String pattern) {
        Matcher parts = syntax.matcher(pattern);
        if (!parts.matches()) {
            Picture.Affixes emptyAffixes = parseAffixes("", "", 1);
            return new Picture(symbols, emptyAffixes, withMinus(emptyAffixes), new Picture.Digits(1, 0, 1, 5, false));
        }
        Picture.Affixes positive = parseAffixes(parts.group("prefix"), parts.group("suffix"), 1);
        Picture.Affixes negative = parts.group("minusPrefix") == null
                ? withMinus(positive)
                : parseAffixes(parts.group("minusPrefix"), parts.group("minusSuffix"), positive.factor());
        return new Picture(symbols, positive, negative, parseDigits(parts.group("whole"), parts.group("fraction")));
    }

    private Picture.Digits parseDigits(String integerPart, @Nullable String afterPoint) {
        String fraction = requireNonNullElse(afterPoint, "");
        int lastGroup = integerPart.lastIndexOf(symbols.grouping());
        int maxFraction = Math.min(countDigits(fraction), MAX_FRACTION_DIGITS);
        int minFraction = Math.min(StringUtils.countOccurrencesOf(fraction, zero), maxFraction);
        return new Picture.Digits(
                StringUtils.countOccurrencesOf(integerPart, zero),
                lastGroup < 0 ? 0 : countDigits(integerPart.substring(lastGroup)),
                countDigits(integerPart) == 0 && minFraction == 0 ? Math.min(1, maxFraction) : minFraction,
                maxFraction,
                afterPoint != null && maxFraction == 0);
    }

    private int countDigits(String part) {
        return StringUtils.countOccurrencesOf(part, zero) + StringUtils.countOccurrencesOf(part, symbols.digit());
    }

    private Picture.Affixes parseAffixes(String prefix, String suffix, int defaultFactor) {
        String signs =
                QUOTED.matcher(prefix).replaceAll("") + QUOTED.matcher(suffix).replaceAll("");
        int factor = signs.contains(symbols.perMille()) ? 1000 : defaultFactor;
        return new Picture.Affixes(
                unquoteAffix(prefix), unquoteAffix(suffix), signs.contains(symbols.percent()) ? 100 : factor);
    }

    private static String unquoteAffix(String affix) {
        return QUOTED.matcher(affix).replaceAll(quoted -> quoted.group(1).isEmpty() ? "'" : "$1");
    }

    private Picture.Affixes withMinus(Picture.Affixes positive) {
        return new Picture.Affixes(symbols.minus() + positive.prefix(), positive.suffix(), positive.factor());
    }
}
