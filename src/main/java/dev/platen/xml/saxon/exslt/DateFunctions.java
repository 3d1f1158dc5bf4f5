package dev.platen.xml.saxon.exslt;

import dev.platen.xml.saxon.xpath1.FunctionArguments;
import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import dev.platen.xml.saxon.xpath1.XPath1NumberConverter;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.OffsetDateTime;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.DoubleValue;
import org.jspecify.annotations.Nullable;

/** EXSLT's {@code dates-and-times} module. An argument that is not valid gives NaN or an empty string. */
final class DateFunctions {

    static final List<FunctionDefinition> ALL = List.of(
            FunctionDefinition.ofText(
                    "date-time",
                    0,
                    0,
                    arguments -> getCurrentDateTime(arguments).toString()),
            defineTextFunction(
                    "date",
                    "ymd",
                    dateTime -> dateTime.withForm(XsdDateTime.Form.DATE).toString()),
            defineTextFunction(
                    "time",
                    "t",
                    dateTime -> dateTime.withForm(XsdDateTime.Form.TIME).toString()),
            defineTextFunction("month-name", "m", dateTime -> getMonthName(dateTime, TextStyle.FULL)),
            defineTextFunction("month-abbreviation", "m", dateTime -> getMonthName(dateTime, TextStyle.SHORT)),
            defineTextFunction("day-name", "ymd", dateTime -> getDayName(dateTime, TextStyle.FULL)),
            defineTextFunction("day-abbreviation", "ymd", dateTime -> getDayName(dateTime, TextStyle.SHORT)),
            defineNumberFunction("year", "y", XsdDateTime::getYear),
            defineNumberFunction(
                    "month-in-year", "m", dateTime -> dateTime.local().getMonthValue()),
            defineNumberFunction(
                    "week-in-year", "ymd", dateTime -> dateTime.local().get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)),
            defineNumberFunction(
                    "week-in-month",
                    "ymd",
                    dateTime -> dateTime.local()
                            .get(WeekFields.of(DayOfWeek.MONDAY, 1).weekOfMonth())),
            defineNumberFunction(
                    "day-in-year", "ymd", dateTime -> dateTime.local().getDayOfYear()),
            defineNumberFunction(
                    "day-in-month", "d", dateTime -> dateTime.local().getDayOfMonth()),
            defineNumberFunction(
                    "day-of-week-in-month", "ymd", dateTime -> dateTime.local().get(ChronoField.ALIGNED_WEEK_OF_MONTH)),
            defineNumberFunction(
                    "day-in-week", "ymd", dateTime -> dateTime.local().get(WeekFields.SUNDAY_START.dayOfWeek())),
            defineNumberFunction(
                    "hour-in-day", "t", dateTime -> dateTime.local().getHour()),
            defineNumberFunction(
                    "minute-in-hour", "t", dateTime -> dateTime.local().getMinute()),
            defineNumberFunction(
                    "second-in-minute", "t", dateTime -> dateTime.getSecond().doubleValue()),
            FunctionDefinition.ofAny("leap-year", 0, 1, DateFunctions::isLeapYear),
            FunctionDefinition.ofNumber("seconds", 0, 1, DateFunctions::computeSeconds),
            FunctionDefinition.ofText("duration", 0, 1, DateFunctions::formatDuration),
            FunctionDefinition.ofText("add", 2, 2, DateFunctions::addDuration),
            FunctionDefinition.ofText("difference", 2, 2, DateFunctions::computeDifference),
            FunctionDefinition.ofText(
                    "add-duration",
                    2,
                    2,
                    arguments -> sumDurations(List.of(arguments.getString(0), arguments.getString(1)))),
            FunctionDefinition.ofText(
                    "sum",
                    1,
                    1,
                    arguments -> sumDurations(arguments.getNodes(0).stream()
                            .map(NodeInfo::getStringValue)
                            .toList())),
            FunctionDefinition.ofText("format-date", 2, 2, DateFormatFunctions::formatDate),
            FunctionDefinition.ofText("parse-date", 2, 2, DateFormatFunctions::parseDate));

    private DateFunctions() {}

    private static FunctionDefinition defineTextFunction(
            String name, String fields, Function<XsdDateTime, String> extractor) {
        return FunctionDefinition.ofText(name, 0, 1, arguments -> {
            XsdDateTime dateTime = parseArgument(arguments, 0, fields);
            return dateTime == null ? "" : extractor.apply(dateTime);
        });
    }

    private static FunctionDefinition defineNumberFunction(
            String name, String fields, ToDoubleFunction<XsdDateTime> extractor) {
        return FunctionDefinition.ofNumber(name, 0, 1, arguments -> {
            XsdDateTime dateTime = parseArgument(arguments, 0, fields);
            return dateTime == null ? Double.NaN : extractor.applyAsDouble(dateTime);
        });
    }

    /** Returns null unless the argument is valid and has {@code fields}. An absent argument means the current time. */
    private static @Nullable XsdDateTime parseArgument(FunctionArguments arguments, int index, String fields)
            throws XPathException {
        XsdDateTime dateTime = index < arguments.getCount()
                ? XsdDateTime.parse(arguments.getString(index))
                : getCurrentDateTime(arguments);
        return dateTime != null && dateTime.form().hasFields(fields) ? dateTime : null;
    }

    /** Reads the transformation's clock, which marks the result as unrepeatable. */
    private static XsdDateTime getCurrentDateTime(FunctionArguments arguments) throws XPathException {
        OffsetDateTime now = arguments.getContext().getCurrentDateTime().toOffsetDateTime();
        return new XsdDateTime(
                XsdDateTime.Form.DATE_TIME,
                now.toLocalDateTime().truncatedTo(ChronoUnit.SECONDS),
                now.getOffset().getId());
    }

    private static String getMonthName(XsdDateTime dateTime, TextStyle style) {
        return dateTime.local().getMonth().getDisplayName(style, Locale.US);
    }

    private static String getDayName(XsdDateTime dateTime, TextStyle style) {
        return dateTime.local().getDayOfWeek().getDisplayName(style, Locale.US);
    }

    private static Sequence isLeapYear(FunctionArguments arguments) throws XPathException {
        XsdDateTime dateTime = parseArgument(arguments, 0, "y");
        return dateTime == null
                ? DoubleValue.NaN
                : BooleanValue.get(dateTime.local().toLocalDate().isLeapYear());
    }

    private static double computeSeconds(FunctionArguments arguments) throws XPathException {
        XsdDateTime dateTime = parseArgument(arguments, 0, "y");
        if (dateTime != null) {
            return dateTime.getEpochSeconds().doubleValue();
        }
        XsdDuration xsdDuration = XsdDuration.parse(arguments.getString(0));
        return xsdDuration == null || xsdDuration.months() != 0
                ? Double.NaN
                : xsdDuration.seconds().doubleValue();
    }

    private static String formatDuration(FunctionArguments arguments) throws XPathException {
        double seconds = arguments.getCount() == 0 ? computeSeconds(arguments) : arguments.getNumber(0);
        return Double.isFinite(seconds)
                ? new XsdDuration(0, new BigDecimal(XPath1NumberConverter.toText(seconds))).toString()
                : "";
    }

    private static String addDuration(FunctionArguments arguments) throws XPathException {
        XsdDateTime start = parseArgument(arguments, 0, "y");
        XsdDuration xsdDuration = XsdDuration.parse(arguments.getString(1));
        return start == null || xsdDuration == null ? "" : Objects.toString(start.plus(xsdDuration), "");
    }

    private static String computeDifference(FunctionArguments arguments) throws XPathException {
        XsdDateTime start = parseArgument(arguments, 0, "y");
        XsdDateTime end = parseArgument(arguments, 1, "y");
        return start == null || end == null ? "" : start.until(end).toString();
    }

    private static String sumDurations(List<String> durations) {
        XsdDuration total = XsdDuration.ZERO;
        for (String duration : durations) {
            XsdDuration xsdDuration = XsdDuration.parse(duration);
            total = xsdDuration == null ? null : total.plus(xsdDuration);
            if (total == null) {
                return "";
            }
        }
        return durations.isEmpty() ? "" : total.toString();
    }
}
