package dev.platen.xml.saxon.exslt;

import dev.platen.xml.saxon.xpath1.FunctionArguments;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.sf.saxon.trans.XPathException;

/** {@code date:format-date} and {@code date:parse-date}, which are defined by {@link SimpleDateFormat}'s patterns. */
final class DateFormatFunctions {

    /** Matches quoted text or one pattern letter. */
    private static final Pattern PART = Pattern.compile("'[^']*'|[A-Za-z]");

    private DateFormatFunctions() {}

    /** A field that the date lacks is left out. */
    static String formatDate(FunctionArguments arguments) throws XPathException {
        XsdDateTime dateTime = XsdDateTime.parse(arguments.getString(0));
        if (dateTime == null) {
            return "";
        }
        String pattern = PART.matcher(arguments.getString(1))
                .replaceAll(part -> dateTime.form().hasFields(getRequiredFields(part.group()))
                        ? Matcher.quoteReplacement(part.group())
                        : "");
        SimpleDateFormat format = createFormat(pattern, arguments);
        format.setTimeZone(TimeZone.getTimeZone(dateTime.getOffsetSeconds() == 0 ? "UTC" : "GMT" + dateTime.zone()));
        return format.format(dateTime.getEpochSeconds().movePointRight(3).longValue());
    }

    /** The fields in the pattern determine the result's {@link XsdDateTime.Form}. */
    static String parseDate(FunctionArguments arguments) throws XPathException {
        String text = arguments.getString(0);
        String pattern = arguments.getString(1);
        ParsePosition position = new ParsePosition(0);
        Date parsed = createFormat(pattern, arguments).parse(text, position);
        if (parsed == null || position.getIndex() < text.length()) {
            return "";
        }
        String fields = PART.matcher(pattern)
                .results()
                .map(part -> getRequiredFields(part.group()))
                .collect(Collectors.joining());
        LocalDateTime local = LocalDateTime.ofInstant(parsed.toInstant(), ZoneOffset.UTC);
        return Stream.of(XsdDateTime.Form.values())
                .filter(form -> Stream.of("y", "m", "d", "t").allMatch(f -> form.hasFields(f) == fields.contains(f)))
                .findFirst()
                .map(form -> new XsdDateTime(form, local, "").toString())
                .orElse("");
    }

    private static String getRequiredFields(String part) {
        return switch (part) {
            case "G", "y", "Y" -> "y";
            case "M", "L" -> "m";
            case "d" -> "d";
            case "D", "E", "F", "u", "w", "W" -> "ymd";
            case "a", "h", "H", "k", "K", "m", "s", "S" -> "t";
            default -> "";
        };
    }

    private static SimpleDateFormat createFormat(String pattern, FunctionArguments arguments) throws XPathException {
        try {
            SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.US);
            // This calendar is Gregorian for all time, as XML Schema's is.
            format.setCalendar(GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC)));
            format.setLenient(false);
            return format;
        } catch (IllegalArgumentException e) {
            throw arguments.createException("cannot use its pattern: " + e.getMessage());
        }
    }
}
