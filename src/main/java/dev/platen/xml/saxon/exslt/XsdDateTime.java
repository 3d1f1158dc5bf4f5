package dev.platen.xml.saxon.exslt;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value of one of XML Schema's date and time types.
 *
 * @param local has a default for each field that {@code form} lacks: the year 1972, otherwise the minimum
 * @param zone "Z", an offset such as "+02:00", or empty
 */
record XsdDateTime(Form form, LocalDateTime local, String zone) {

    private static final String YEAR_FIELD = "(?<y>-?(?:[1-9]\\d{4,8}|(?!0000)\\d{4}))";
    private static final String TIME_FIELDS = "(?<t>\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?)\\d*?";
    private static final int LEAP_YEAR = 1972;

    /** The first four are in order of precision. */
    enum Form {
        YEAR(YEAR_FIELD),
        YEAR_MONTH(YEAR_FIELD + "-(?<m>\\d\\d)"),
        DATE(YEAR_FIELD + "-(?<m>\\d\\d)-(?<d>\\d\\d)"),
        DATE_TIME(YEAR_FIELD + "-(?<m>\\d\\d)-(?<d>\\d\\d)T" + TIME_FIELDS),
        TIME(TIME_FIELDS),
        MONTH("--(?<m>\\d\\d)--"),
        MONTH_DAY("--(?<m>\\d\\d)-(?<d>\\d\\d)"),
        DAY("---(?<d>\\d\\d)");

        private final Pattern syntax;

        Form(String fields) {
            syntax = Pattern.compile(fields + "(?<z>Z|[+-](?:[01]\\d|2[0-3]):[0-5]\\d|)");
        }

        /** Whether the form has all of these fields: y, m and d, and t for the time of day. */
        boolean hasFields(String fields) {
            return fields.chars().allMatch(field -> syntax.pattern().contains("<" + (char) field + ">"));
        }
    }

    static @Nullable XsdDateTime parse(String text) {
        for (Form form : Form.values()) {
            Matcher fields = form.syntax.matcher(text);
            if (fields.matches()) {
                try {
                    int year = form.hasFields("y") ? Integer.parseInt(fields.group("y")) : LEAP_YEAR;
                    LocalDate date = LocalDate.of(
                            year < 0 ? year + 1 : year,
                            form.hasFields("m") ? Integer.parseInt(fields.group("m")) : 1,
                            form.hasFields("d") ? Integer.parseInt(fields.group("d")) : 1);
                    LocalTime time = form.hasFields("t") ? LocalTime.parse(fields.group("t")) : LocalTime.MIDNIGHT;
                    return new XsdDateTime(
                            form, date.atTime(time), fields.group("z").replaceFirst(".00:00", ""));
                } catch (DateTimeException invalidDate) {
                    return null;
                }
            }
        }
        return null;
    }

    /** XML Schema has no year zero. */
    int getYear() {
        return local.getYear() > 0 ? local.getYear() : local.getYear() - 1;
    }

    BigDecimal getSecond() {
        return BigDecimal.valueOf(local.getNano(), 9).add(BigDecimal.valueOf(local.getSecond()));
    }

    /** A value without a zone is in UTC. */
    int getOffsetSeconds() {
        if (zone.length() <= 1) {
            return 0;
        }
        return (zone.startsWith("-") ? -1 : 1)
                * LocalTime.parse(zone.substring(1)).toSecondOfDay();
    }

    BigDecimal getEpochSeconds() {
        return getSecond()
                .add(BigDecimal.valueOf(local.withSecond(0).toEpochSecond(ZoneOffset.UTC) - getOffsetSeconds()));
    }

    XsdDateTime withForm(Form other) {
        return new XsdDateTime(other, local, zone);
    }

    /** The result has the precision that the sum needs. Returns null outside the range of {@link LocalDateTime}. */
    @Nullable
    XsdDateTime plus(XsdDuration duration) {
        try {
            BigDecimal[] parts = duration.seconds().divideAndRemainder(BigDecimal.ONE);
            LocalDateTime sum = local.plusMonths(duration.months())
                    .plusSeconds(parts[0].longValueExact())
                    .plusNanos(parts[1].movePointRight(9).longValue());
            Form requiredForm = Form.YEAR;
            if (!sum.toLocalTime().equals(LocalTime.MIDNIGHT)) {
                requiredForm = Form.DATE_TIME;
            } else if (sum.getDayOfYear() > 1) {
                requiredForm = sum.getDayOfMonth() > 1 ? Form.DATE : Form.YEAR_MONTH;
            }
            return new XsdDateTime(Collections.max(List.of(form, requiredForm)), sum, zone);
        } catch (DateTimeException | ArithmeticException overflow) {
            return null;
        }
    }

    /** Returns the duration until {@code end}, at the lower of the two precisions. */
    XsdDuration until(XsdDateTime end) {
        Form commonForm = Collections.min(List.of(form, end.form));
        if (commonForm.hasFields("d")) {
            return new XsdDuration(
                    0,
                    end.truncatedTo(commonForm)
                            .getEpochSeconds()
                            .subtract(truncatedTo(commonForm).getEpochSeconds()));
        }
        long months = 12L * (end.local.getYear() - local.getYear())
                + (commonForm.hasFields("m") ? end.local.getMonthValue() - local.getMonthValue() : 0);
        return new XsdDuration(months, BigDecimal.ZERO);
    }

    private XsdDateTime truncatedTo(Form other) {
        return other.hasFields("t") ? this : new XsdDateTime(other, local.truncatedTo(ChronoUnit.DAYS), zone);
    }

    /** As in libxslt, a date with a time always shows a zone. */
    @Override
    public String toString() {
        String year = (getYear() < 0 ? "-" : "") + String.format(Locale.ROOT, "%04d", Math.abs(getYear()));
        String month = "-" + padToTwoDigits(local.getMonthValue());
        String day = "-" + padToTwoDigits(local.getDayOfMonth());
        String time = padToTwoDigits(local.getHour()) + ":" + padToTwoDigits(local.getMinute()) + ":"
                + (local.getSecond() < 10 ? "0" : "")
                + getSecond().stripTrailingZeros().toPlainString();
        return switch (form) {
            case YEAR -> year + zone;
            case YEAR_MONTH -> year + month + zone;
            case DATE -> year + month + day + zone;
            case DATE_TIME -> year + month + day + "T" + time + (zone.isEmpty() ? "Z" : zone);
            case TIME -> time + zone;
            case MONTH -> "-" + month + "--" + zone;
            case MONTH_DAY -> "-" + month + day + zone;
            case DAY -> "--" + day + zone;
        };
    }

    private static String padToTwoDigits(int field) {
        return (field < 10 ? "0" : "") + field;
    }
}
