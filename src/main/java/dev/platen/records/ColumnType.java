package dev.platen.records;

import dev.platen.site.pages.ParameterType;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** The data type of a record's field. */
public enum ColumnType {
    STRING(ParameterType.STRING),
    TEXT(ParameterType.STRING),
    INTEGER(ParameterType.INTEGER),
    DECIMAL(ParameterType.DECIMAL),
    BOOLEAN(ParameterType.BOOLEAN),
    DATE(ParameterType.DATE),
    /** In UTC. A form provides only the date. */
    TIMESTAMP(ParameterType.DATE);

    private final ParameterType parameterType;

    ColumnType(ParameterType parameterType) {
        this.parameterType = parameterType;
    }

    /** The type that parses its values in a file or a form. */
    public ParameterType getParameterType() {
        return parameterType;
    }

    public boolean isTextual() {
        return parameterType == ParameterType.STRING;
    }

    /** Whether a column of this {@link Types JDBC type} can store such values, ignoring size. */
    boolean isCompatibleWith(int jdbcType) {
        return fromJdbcType(jdbcType) == (this == TEXT ? STRING : this);
    }

    private static @Nullable ColumnType fromJdbcType(int jdbcType) {
        return switch (jdbcType) {
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.CLOB -> STRING;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> INTEGER;
            case Types.DECIMAL, Types.NUMERIC -> DECIMAL;
            case Types.BIT, Types.BOOLEAN -> BOOLEAN;
            case Types.DATE -> DATE;
            case Types.TIMESTAMP -> TIMESTAMP;
            default -> null;
        };
    }
}
