package dev.platen.database.transfer;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.DigestUtils;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Hashes a value of either database in the canonical form of its H2 column's type, so equal values hash equally. */
record ValueHasher(int jdbcType, String typeName) {

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    static ValueHasher of(ResultSetMetaData h2Columns, int index) throws SQLException {
        return new ValueHasher(h2Columns.getColumnType(index), h2Columns.getColumnTypeName(index));
    }

    long hashValue(ResultSet row, int index) throws SQLException {
        Object value = readValue(row, index);
        if (value == null) {
            return 0;
        }
        String text = canonicalizeValue(value);
        // Hashed as UTF-16 code units: an encoder would replace an unpaired surrogate, as the driver does.
        ByteBuffer bytes = ByteBuffer.allocate(text.length() * Character.BYTES);
        bytes.asCharBuffer().put(text);
        return ByteBuffer.wrap(DigestUtils.md5Digest(bytes.array())).getLong();
    }

    private @Nullable Object readValue(ResultSet row, int index) throws SQLException {
        if (typeName.equals("JSON")) {
            String json = row.getString(index);
            return json == null ? null : canonicalizeValue(JSON.readValue(json, Object.class));
        }
        return switch (typeName.equals("UUID") ? Types.VARCHAR : jdbcType) {
            case Types.BOOLEAN, Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> row.getBigDecimal(index);
            case Types.DECIMAL, Types.NUMERIC -> row.getBigDecimal(index);
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> readPrintedDouble(row, index);
            case Types.DATE, Types.TIMESTAMP -> row.getObject(index, LocalDateTime.class);
            case Types.TIME -> row.getObject(index, LocalTime.class);
            case Types.TIMESTAMP_WITH_TIMEZONE -> row.getObject(index, OffsetDateTime.class);
            case Types.BINARY, Types.VARBINARY, Types.BLOB -> row.getBytes(index);
            default -> row.getString(index);
        };
    }

    /** Reads the number as it is printed, which is how a source shows it. */
    private static @Nullable Double readPrintedDouble(ResultSet row, int index) throws SQLException {
        String number = row.getString(index);
        if (number == null) {
            return null;
        }
        return Double.valueOf(number);
    }

    private static String canonicalizeValue(@Nullable Object value) {
        if (value instanceof Map<?, ?> members) {
            Map<String, String> sorted = new TreeMap<>();
            members.forEach((key, member) -> sorted.put(canonicalizeValue(key), canonicalizeValue(member)));
            return sorted.toString();
        }
        if (value instanceof List<?> items) {
            return items.stream().map(ValueHasher::canonicalizeValue).toList().toString();
        }
        if (value instanceof Number number) {
            return new BigDecimal(number.toString()).stripTrailingZeros().toString();
        }
        if (value instanceof OffsetDateTime time) {
            return time.toInstant().toString();
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value instanceof String text ? text.length() + ":" + text : String.valueOf(value);
    }
}
