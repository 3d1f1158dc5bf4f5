package dev.platen.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.SortedDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.StoredFieldVisitor;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a Lucene document. Its text is stored in overlapping chunks, so that the snippet of a long document
 * needs the memory of one chunk.
 */
final class IndexFields {

    static final String PATH = "path";
    static final String TEXT = "text";

    private static final String COLUMN_PREFIX = "column.";
    private static final String CHUNK = "chunk";
    private static final int CHUNK_LENGTH = 4096;

    /** A chunk contains this many characters before and after any offset that belongs to it. */
    private static final int CHUNK_OVERLAP = Snippets.MAX_LENGTH + 16;

    private static final FieldType TEXT_TYPE = createTextType();

    /** The columns of a document, and the chunk of its text that starts at {@code chunkOffset}. */
    record StoredValues(List<@Nullable String> columnValues, String chunk, int chunkOffset) {}

    private IndexFields() {}

    private static FieldType createTextType() {
        FieldType type = new FieldType(TextField.TYPE_NOT_STORED);
        type.setIndexOptions(IndexOptions.DOCS_AND_FREQS_AND_POSITIONS_AND_OFFSETS);
        type.freeze();
        return type;
    }

    /** Returns the boost of each searchable field. */
    static Map<String, Float> getFieldWeights(IndexDefinition definition) {
        Map<String, Float> weights = new LinkedHashMap<>(Map.of(TEXT, 1f));
        for (int i = 0; i < definition.columnWeights().size(); i++) {
            if (definition.columnWeights().get(i) > 0) {
                weights.put(COLUMN_PREFIX + i, definition.columnWeights().get(i).floatValue());
            }
        }
        return weights;
    }

    static Document createDocument(
            IndexDefinition definition, String path, String text, List<@Nullable String> columnValues) {
        Document document = new Document();
        document.add(new StringField(PATH, path, Field.Store.NO));
        document.add(new SortedDocValuesField(PATH, new BytesRef(path)));
        for (int i = 0; i < columnValues.size(); i++) {
            String value = columnValues.get(i);
            if (value != null) {
                document.add(
                        definition.columnWeights().get(i) > 0
                                ? new TextField(COLUMN_PREFIX + i, value, Field.Store.YES)
                                : new StoredField(COLUMN_PREFIX + i, value));
            }
        }
        document.add(new Field(TEXT, text, TEXT_TYPE));
        for (int start = 0; start < text.length(); start += CHUNK_LENGTH) {
            int end = Math.min(text.length(), start + CHUNK_LENGTH + CHUNK_OVERLAP);
            document.add(new StoredField(CHUNK, text.substring(Math.max(0, start - CHUNK_OVERLAP), end)));
        }
        return document;
    }

    /** Reads the columns of a document, and the chunk to which {@code textOffset} belongs. */
    static StoredValues readStoredValues(StoredFields fields, int documentId, int columnCount, int textOffset)
            throws IOException {
        ChunkVisitor visitor = new ChunkVisitor(columnCount, textOffset / CHUNK_LENGTH);
        fields.document(documentId, visitor);
        return new StoredValues(
                visitor.columnValues,
                visitor.chunk,
                Math.max(0, textOffset / CHUNK_LENGTH * CHUNK_LENGTH - CHUNK_OVERLAP));
    }

    private static final class ChunkVisitor extends StoredFieldVisitor {

        private final List<@Nullable String> columnValues;
        private int remainingChunkCount;
        private String chunk = "";

        ChunkVisitor(int columnCount, int chunkIndex) {
            columnValues = new ArrayList<>(Collections.nCopies(columnCount, null));
            remainingChunkCount = chunkIndex + 1;
        }

        @Override
        public Status needsField(FieldInfo field) {
            if (remainingChunkCount == 0) {
                return Status.STOP;
            }
            return !field.name.equals(CHUNK) || --remainingChunkCount == 0 ? Status.YES : Status.NO;
        }

        @Override
        public void stringField(FieldInfo field, String value) {
            if (field.name.equals(CHUNK)) {
                chunk = value;
            } else {
                columnValues.set(Integer.parseInt(field.name.substring(COLUMN_PREFIX.length())), value);
            }
        }
    }
}
