package dev.platen.xml;

import org.springframework.util.unit.DataSize;

/** The size limits of one document. A document within these limits must also fit in the heap. */
public final class XmlLimits {

    public static final DataSize MAX_FILE_SIZE = DataSize.ofMegabytes(32);

    /** Lower than for XML, because these formats pass through an object for each cell or node. */
    public static final DataSize MAX_CSV_SIZE = DataSize.ofMegabytes(8);

    public static final DataSize MAX_MARKDOWN_SIZE = DataSize.ofMegabytes(4);

    /** Elements, attributes, comments and processing instructions. */
    public static final int MAX_NODES = 1_000_000;

    public static final int MAX_DEPTH = 1_000;
    public static final int MAX_ATTRIBUTES = 10_000;
    public static final int MAX_ENTITY_REFERENCES = 1_000_000;

    /** The total length of a document's entity expansions. */
    public static final int MAX_ENTITY_CHARACTERS = 16_000_000;

    /** The {@code xi:include} elements that are expanded for one document. */
    public static final int MAX_INCLUSIONS = 50_000;

    public static final int MAX_INCLUSION_DEPTH = 40;

    /** The total length of the text and attribute values of a document with XIncludes. */
    public static final int MAX_INCLUDED_CHARACTERS = 32_000_000;

    /** For one document, the sum of the sizes of the trees that its XPointers other than IDs search. */
    public static final int MAX_XPOINTER_NODES = 50_000_000;

    private XmlLimits() {}
}
