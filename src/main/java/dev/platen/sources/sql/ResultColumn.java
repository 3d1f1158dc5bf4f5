package dev.platen.sources.sql;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A result column, whose values are formatted identically for every vendor, time zone and locale. */
public record ResultColumn(String label, Kind kind) {

    /** The format of a value. */
    public enum Kind {
        TEXT,
        /** Decimal notation. A boolean is 1 or 0, because MySQL does not distinguish it from a number. */
        NUMBER,
        /** The shortest decimal notation that identifies the floating-point value. */
        FLOAT,
        DATE,
        TIME,
        /** RFC 3339, in UTC. */
        TIMESTAMP,
        /** RFC 3339, converted to UTC from a value with an offset. */
        ZONED_TIMESTAMP,
        /** Base64. */
        BINARY
    }

    static ResultColumn of(ResultSetMetaData result, int index, ParsedSql query) throws SQLException {
        String typeName = result.getColumnTypeName(index);
        Kind kind = switch (result.getColumnType(index)) {
            case Types.BIT, Types.BOOLEAN, Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Kind.NUMBER;
            case Types.DECIMAL, Types.NUMERIC -> typeName.equals("DECFLOAT") ? Kind.FLOAT : Kind.NUMBER;
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> Kind.FLOAT;
            case Types.DATE -> typeName.equals("YEAR") ? Kind.NUMBER : Kind.DATE;
            case Types.TIME -> Kind.TIME;
            case Types.TIMESTAMP -> Kind.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Kind.ZONED_TIMESTAMP;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                typeName.equals("UUID") ? Kind.TEXT : Kind.BINARY;
            default -> Kind.TEXT;
        };
        return new ResultColumn(query.resolveLabelCase(result.getColumnLabel(index)), kind);
    }

    @Nullable
    String readValue(ResultSet row, int index) throws SQLException {
        return switch (kind) {
            case TEXT -> row.getString(index);
            case NUMBER -> formatNullable(row.getBigDecimal(index), BigDecimal::toPlainString);
            case FLOAT -> formatNullable(row.getObject(index), ResultColumn::formatFloat);
            case DATE -> formatNullable(row.getObject(index, LocalDate.class), LocalDate::toString);
            case TIME -> formatNullable(row.getString(index), ResultColumn::formatTime);
            case TIMESTAMP ->
                formatNullable(
                        row.getObject(index, LocalDateTime.class),
                        time -> time.toInstant(ZoneOffset.UTC).toString());
            case ZONED_TIMESTAMP ->
                formatNullable(
                        row.getObject(index, OffsetDateTime.class),
                        time -> time.toInstant().toString());
            case BINARY -> formatNullable(row.getBytes(index), Base64.getEncoder()::encodeToString);
        };
    }

    private static String formatFloat(Object number) {
        return Double.isFinite(((Number) number).doubleValue())
                ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
                : number.toString().replace("Infinity", "INF");
    }

    /** Read as a string, since a MySQL TIME may exceed 24 hours. Connector/J formats it with the locale's digits. */
    private static String formatTime(String time) {
        StringBuilder digits = new StringBuilder();
        time.chars().forEach(c -> digits.appendCodePoint(Character.isDigit(c) ? '0' + Character.digit(c, 10) : c));
        return time.contains(".") ? digits.toString().replaceFirst("\\.?0*$", "") : digits.toString();
    }

    private static <T> @Nullable String formatNullable(@Nullable T value, Function<T, String> format) {
        return value == null ? null : format.apply(value);
    }
}
