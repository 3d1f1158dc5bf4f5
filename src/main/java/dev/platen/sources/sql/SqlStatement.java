package dev.platen.sources.sql;

import static java.util.Objects.requireNonNull;

import dev.platen.database.DatabaseVendor;
import dev.platen.site.definition.DefinitionElement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One statement with named parameters, in each dialect that the site provides. Immutable. */
public final class SqlStatement {

    private final Map<DatabaseVendor, ParsedSql> dialects;

    private SqlStatement(Map<DatabaseVendor, ParsedSql> dialects) {
        this.dialects = dialects;
    }

    /**
     * Reads equivalent {@code <sql>} elements: one per {@code vendor}, and at most one without, which applies to the
     * other vendors. Reports any that is not a single statement. One without a {@code vendor} must be valid only on
     * {@code activeVendor}.
     */
    public static SqlStatement read(List<DefinitionElement> elements, DatabaseVendor activeVendor) {
        return read(elements, activeVendor, false);
    }

    /** Like {@link #read}, but also reports a statement that is not read-only. */
    public static SqlStatement readQuery(List<DefinitionElement> elements, DatabaseVendor activeVendor) {
        return read(elements, activeVendor, true);
    }

    private static SqlStatement read(List<DefinitionElement> elements, DatabaseVendor activeVendor, boolean readOnly) {
        Set<Optional<DatabaseVendor>> declaredVendors = new HashSet<>();
        for (DefinitionElement element : elements) {
            DatabaseVendor vendor = element.getEnum("vendor", DatabaseVendor.class);
            if ((vendor != null || element.getAttribute("vendor") == null)
                    && !declaredVendors.add(Optional.ofNullable(vendor))) {
                element.report("there is already an <sql> for " + (vendor == null ? "every vendor" : vendor.getId()));
            }
        }
        Map<DatabaseVendor, ParsedSql> dialects = new EnumMap<>(DatabaseVendor.class);
        for (DatabaseVendor vendor : DatabaseVendor.values()) {
            DefinitionElement element = selectElement(elements, vendor);
            if (element == null || (vendor != activeVendor && element.equals(selectElement(elements, activeVendor)))) {
                continue;
            }
            try {
                ParsedSql parsedSql = ParsedSql.parse(element.getText(), vendor);
                if (readOnly && parsedSql.findWriteKeyword() != null) {
                    element.report("a source's SQL must be a query that only reads, but this one contains "
                            + parsedSql.findWriteKeyword());
                }
                dialects.put(vendor, parsedSql);
            } catch (IllegalArgumentException e) {
                element.report("the SQL " + e.getMessage() + suggestVendor(element));
            }
        }
        return new SqlStatement(dialects);
    }

    /** Returns a hint if {@code element}, which one vendor rejects, is valid for the other. */
    private static String suggestVendor(DefinitionElement element) {
        return Arrays.stream(DatabaseVendor.values())
                .filter(vendor -> isSingleStatement(element.getText(), vendor))
                .map(vendor -> "; it is valid with vendor=\"" + vendor.getId() + "\"")
                .findFirst()
                .orElse("");
    }

    private static boolean isSingleStatement(String sql, DatabaseVendor vendor) {
        try {
            return !ParsedSql.parse(sql, vendor).words().isEmpty();
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    /** The {@code <sql>} element that runs on {@code vendor}, or null. */
    static @Nullable DefinitionElement selectElement(List<DefinitionElement> elements, DatabaseVendor vendor) {
        return elements.stream()
                .filter(element -> vendor.getId().equalsIgnoreCase(element.getAttribute("vendor")))
                .findFirst()
                .or(() -> elements.stream()
                        .filter(element -> element.getAttribute("vendor") == null)
                        .findFirst())
                .orElse(null);
    }

    /** Returns the distinct parameter names of all dialects, without the colon. */
    public List<String> getParameterNames() {
        return dialects.values().stream()
                .flatMap(parsedSql -> parsedSql.getParameterNames().stream())
                .distinct()
                .toList();
    }

    /** Returns the names of the parameters that occur where a list is not valid. */
    public List<String> getSingleValueParameterNames() {
        return dialects.values().stream()
                .flatMap(parsedSql -> parsedSql.placeholders().stream())
                .filter(placeholder -> placeholder.usage() == SqlPlaceholder.Usage.SINGLE_VALUE)
                .map(SqlPlaceholder::name)
                .distinct()
                .toList();
    }

    public boolean isQuery() {
        return dialects.values().stream().allMatch(ParsedSql::isQuery);
    }

    /** Whether it is a DML statement. DDL would cause an implicit commit on MySQL. */
    public boolean changesRows() {
        return dialects.values().stream().allMatch(ParsedSql::changesRows);
    }

    public boolean runsOn(DatabaseVendor vendor) {
        return dialects.containsKey(vendor);
    }

    /** The statement for JDBC, with {@code ?} for each parameter, and for each item of a list in {@code values}. */
    public String getJdbcSql(DatabaseVendor vendor, Function<String, @Nullable Object> values) {
        return getParsedSql(vendor).expandLists(values);
    }

    /** The value for each {@code ?} of {@link #getJdbcSql}, in order. */
    public List<@Nullable Object> getArguments(DatabaseVendor vendor, Function<String, @Nullable Object> values) {
        List<@Nullable Object> arguments = new ArrayList<>();
        getParsedSql(vendor)
                .placeholders()
                .forEach(placeholder -> arguments.addAll(placeholder.getArguments(values.apply(placeholder.name()))));
        return arguments;
    }

    ParsedSql getParsedSql(DatabaseVendor vendor) {
        return requireNonNull(dialects.get(vendor), () -> "No <sql> for " + vendor.getId());
    }
}
