package dev.platen.sources.loader;

import dev.platen.sources.SourceProperties;
import dev.platen.sources.sql.QueryRunner;
import dev.platen.sources.sql.ResultColumn;
import dev.platen.sources.sql.RowSink;
import dev.platen.xml.formats.XmlNames;
import dev.platen.xml.saxon.TreeWriter;
import dev.platen.xml.saxon.XmlEngine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.streams.Steps;
import org.jspecify.annotations.Nullable;

/** Builds {@code <rows>} within the size limits. With paging, one extra row indicates that a next page exists. */
public final class RowsDocumentBuilder implements RowSink {

    /** The overhead of a cell, in addition to its text. */
    private static final int CELL_BYTES = 8;

    private record Row(Map<String, String> attributes, List<@Nullable String> values) {}

    private final SourceProperties limits;
    private final SourceKey.@Nullable Paging paging;
    private List<String> names = List.of();
    private final List<Row> rows = new ArrayList<>();
    private long bytes;
    private boolean hasNextPage;

    RowsDocumentBuilder(SourceProperties limits, SourceKey.@Nullable Paging paging) {
        this.limits = limits;
        this.paging = paging;
    }

    /** Returns the rows to fetch: one more than the limit, to detect whether more exist. */
    QueryRunner.Window getWindow() {
        return paging == null
                ? new QueryRunner.Window(0, Math.min(limits.maxRows(), Integer.MAX_VALUE - 1) + 1)
                : new QueryRunner.Window(paging.getOffset(), paging.size() + 1);
    }

    @Override
    public void acceptColumns(List<ResultColumn> columns) {
        names = XmlNames.toUniqueElementNames(
                columns.stream().map(ResultColumn::label).toList());
    }

    static List<ResultColumn> createTextColumns(List<String> labels) {
        return labels.stream()
                .map(label -> new ResultColumn(label, ResultColumn.Kind.TEXT))
                .toList();
    }

    @Override
    public void acceptRow(List<@Nullable String> values) {
        addRow(Map.of(), values);
    }

    void addRow(Map<String, String> attributes, List<@Nullable String> values) {
        if (paging != null && rows.size() == paging.size()) {
            hasNextPage = true;
            return;
        }
        if (rows.size() == limits.maxRows()) {
            throw limits.createTooManyException("rows");
        }
        for (String value : values) {
            bytes += CELL_BYTES + (value == null ? 0 : value.length());
        }
        if (bytes > limits.maxSize().toBytes()) {
            throw limits.createTooLargeException();
        }
        rows.add(new Row(attributes, values));
    }

    SourceValue build(XmlEngine engine) {
        TreeWriter tree = engine.createTreeWriter().startElement("rows");
        if (paging != null) {
            writePagingAttributes(paging, hasNextPage, tree);
        }
        for (Row row : rows) {
            startRow(row.attributes(), names, row.values(), tree);
            tree.endElement();
        }
        return SourceValue.of(tree.endElement().finish(), !rows.isEmpty());
    }

    /** Writes a {@code <row>} and its cells. The caller ends the element. */
    static void startRow(
            Map<String, String> attributes, List<String> columnNames, List<@Nullable String> values, TreeWriter tree) {
        tree.startElement("row");
        attributes.forEach((name, value) -> tree.addAttribute(name, XmlNames.replaceInvalidCharacters(value)));
        for (int i = 0; i < columnNames.size(); i++) {
            String value = values.get(i);
            if (value != null) {
                tree.startElement(columnNames.get(i))
                        .addText(XmlNames.replaceInvalidCharacters(value))
                        .endElement();
            }
        }
    }

    static void writePagingAttributes(SourceKey.Paging page, boolean hasNextPage, TreeWriter tree) {
        tree.addAttribute("page", Integer.toString(page.page()))
                .addAttribute("size", Integer.toString(page.size()))
                .addAttribute("offset", Long.toString(page.getOffset()));
        if (page.page() > 1) {
            tree.addAttribute("previous", Integer.toString(page.page() - 1));
        }
        if (hasNextPage) {
            tree.addAttribute("next", Long.toString(page.page() + 1L));
        }
    }

    /** Reads the rows of a {@code <rows>} document, each as a map by attribute and column name. */
    public static List<Map<String, String>> readRows(XdmNode document) {
        List<Map<String, String>> rows = new ArrayList<>();
        for (XdmNode row : document.getOutermostElement().children()) {
            Map<String, String> cells = new LinkedHashMap<>();
            row.select(Steps.attribute().cat(Steps.child()))
                    .forEach(cell -> cells.put(cell.getNodeName().getLocalName(), cell.getStringValue()));
            rows.add(cells);
        }
        return rows;
    }
}
