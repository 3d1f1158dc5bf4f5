package dev.platen.sources.sql;

import dev.platen.site.PageRequest;
import dev.platen.site.SiteUser;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.jspecify.annotations.Nullable;

/** Resolves a named parameter such as {@code :id} for a request. */
public final class SqlParameterResolver {

    private SqlParameterResolver() {}

    /** Whether Platen supplies the parameter, so that no page declares it and no request can set it. */
    public static boolean isSupplied(String name) {
        return name.equals("lang") || SiteUser.isUserVariable(name);
    }

    /** Returns the language, a user variable or a page parameter as a JDBC value or a list of them; null if it is absent. */
    public static @Nullable Object resolveValue(String name, PageRequest request) {
        if (name.equals("lang")) {
            return request.getLanguage();
        }
        if (SiteUser.isUserVariable(name)) {
            return request.user().getVariable(name);
        }
        List<XdmAtomicValue> sequence = request.arguments().sequences().get(name);
        if (sequence != null) {
            return sequence.stream().map(SqlParameterResolver::toJdbc).toList();
        }
        XdmAtomicValue value = request.arguments().get(name);
        return value == null ? null : toJdbc(value);
    }

    private static Object toJdbc(XdmAtomicValue value) {
        String text = value.getStringValue();
        return switch (value.getPrimitiveTypeName().getLocalName()) {
            case "integer" -> Long.valueOf(text);
            case "decimal" -> new BigDecimal(text);
            case "boolean" -> Boolean.valueOf(text);
            case "date" -> LocalDate.parse(text);
            default -> text;
        };
    }
}
