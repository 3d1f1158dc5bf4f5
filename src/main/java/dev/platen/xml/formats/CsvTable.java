package dev.platen.xml.formats;

import java.util.List;
import org.xml.sax.SAXException;

/**
 * The content of a CSV file.
 *
 * @param columnNames unique XML names
 */
public record CsvTable(List<String> columnNames, List<Row> rows) {

    /**
     * One record.
     *
     * @param line the 1-based line on which it starts
     */
    public record Row(int line, List<String> cells) {

        /** Returns an empty string if the row ends before {@code column}. */
        public String getCell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        long countValues() {
            return cells.stream().filter(cell -> !cell.isEmpty()).count();
        }
    }

    void emit(DocumentEmitter out) throws SAXException {
        out.openElement("rows");
        for (Row row : rows) {
            out.setLine(row.line());
            out.openElement("row");
            for (int column = 0; column < row.cells().size(); column++) {
                if (!row.getCell(column).isEmpty()) {
                    out.openElement(columnNames.get(column));
                    out.addText(row.getCell(column));
                    out.closeElement(columnNames.get(column));
                }
            }
            out.closeElement("row");
        }
        out.closeElement("rows");
    }
}
