package dev.platen.sources.loader;

import dev.platen.database.DatabaseVendor;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.sources.sql.QueryRunner;
import dev.platen.sources.sql.RowSink;
import dev.platen.sources.sql.SqlStatement;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code <sql>}: the rows of a query. */
public record SqlSourceLoader(SqlStatement query, Duration timeout, SourceLoaderContext context)
        implements SourceLoader {

    public static SqlSourceLoader read(DefinitionElement source, Duration timeout, SourceLoaderContext context) {
        List<DefinitionElement> dialects = source.getChildren("sql");
        DatabaseVendor vendor = context.database().get().getVendor();
        boolean hasDialect = dialects.stream()
                .map(sql -> sql.getAttribute("vendor"))
                .anyMatch(id -> id == null || id.equalsIgnoreCase(vendor.getId()));
        if (!hasDialect && !context.commandMode()) {
            source.report("the database is %s, but this source has no <sql> for it".formatted(vendor.getId()));
        }
        return new SqlSourceLoader(SqlStatement.readQuery(dialects, vendor), timeout, context);
    }

    @Override
    public String getKind() {
        return "sql";
    }

    @Override
    public List<String> getParameterNames() {
        return query.getParameterNames();
    }

    @Override
    public List<String> getSingleValueParameterNames() {
        return query.getSingleValueParameterNames();
    }

    @Override
    public SourceValue load(SourceKey key, @Nullable SourceValue previous) {
        RowsDocumentBuilder rows = new RowsDocumentBuilder(context.limits(), key.paging());
        streamRows(key, rows.getWindow(), timeout, rows);
        return rows.build(context.engine());
    }

    public void streamRows(SourceKey key, QueryRunner.Window window, Duration queryTimeout, RowSink sink) {
        context.queries().get().runQuery(query, key.values()::get, window, queryTimeout, sink);
    }
}
