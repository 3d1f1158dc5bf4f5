package dev.platen.xml.saxon.exslt;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A value of XML Schema's duration type. Its two parts never differ in sign. */
record XsdDuration(long months, BigDecimal seconds) {

    static final XsdDuration ZERO = new XsdDuration(0, BigDecimal.ZERO);

    private static final Pattern SYNTAX = Pattern.compile("(-?)P(?=.)(?:(#)Y)?(?:(#)M)?(?:(#)D)?"
            .concat("(?:T(?=.)(?:(#)H)?(?:(#)M)?(?:(#(?:\\.\\d{0,30})?|\\.#)S)?)?")
            .replace("#", "\\d{1,17}"));

    private static final BigDecimal MINUTE = BigDecimal.valueOf(60);
    private static final BigDecimal HOUR = BigDecimal.valueOf(3_600);
    private static final BigDecimal DAY = BigDecimal.valueOf(86_400);

    static @Nullable XsdDuration parse(String text) {
        Matcher fields = SYNTAX.matcher(text);
        if (!fields.matches()) {
            return null;
        }
        long months =
                12 * parseField(fields, 2).longValue() + parseField(fields, 3).longValue();
        BigDecimal seconds = parseField(fields, 4)
                .multiply(DAY)
                .add(parseField(fields, 5).multiply(HOUR))
                .add(parseField(fields, 6).multiply(MINUTE))
                .add(parseField(fields, 7));
        return fields.group(1).isEmpty()
                ? new XsdDuration(months, seconds)
                : new XsdDuration(-months, seconds.negate());
    }

    private static BigDecimal parseField(Matcher fields, int group) {
        return new BigDecimal(requireNonNullElse(fields.group(group), "0"));
    }

    /** Null if months and seconds come out with opposite signs, since a month has no fixed length. */
    @Nullable
    XsdDuration plus(XsdDuration other) {
        XsdDuration sum = new XsdDuration(months + other.months, seconds.add(other.seconds));
        return Long.signum(sum.months) * sum.seconds.signum() < 0 ? null : sum;
    }

    @Override
    public String toString() {
        BigDecimal[] days = seconds.abs().divideAndRemainder(DAY);
        BigDecimal[] hours = days[1].divideAndRemainder(HOUR);
        BigDecimal[] minutes = hours[1].divideAndRemainder(MINUTE);
        String date = formatPart(BigDecimal.valueOf(Math.abs(months) / 12), "Y")
                + formatPart(BigDecimal.valueOf(Math.abs(months) % 12), "M")
                + formatPart(days[0], "D");
        String time = formatPart(hours[0], "H") + formatPart(minutes[0], "M") + formatPart(minutes[1], "S");
        if (date.isEmpty() && time.isEmpty()) {
            return "P0D";
        }
        return (months < 0 || seconds.signum() < 0 ? "-P" : "P") + date + (time.isEmpty() ? "" : "T" + time);
    }

    private static String formatPart(BigDecimal amount, String unit) {
        return amount.signum() == 0 ? "" : amount.stripTrailingZeros().toPlainString() + unit;
    }
}
