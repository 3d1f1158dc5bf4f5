package dev.platen.sources.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consumes a result row by row. It may throw to abort the query. */
public interface RowSink {

    /** Called first, even if there is no row. */
    void acceptColumns(List<ResultColumn> columns);

    /** Receives one value per column; null for NULL. */
    void acceptRow(List<@Nullable String> values);
}
