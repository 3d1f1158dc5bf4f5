package dev.platen.xml.formats;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import java.io.StringReader;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.xml.sax.SAXException;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.ReaderException;

/**
 * The YAML mapping at the start of a Markdown file. It is composed but not constructed, so each scalar stays as written.
 *
 * @param length the number of characters before the body; 0 if there is no front matter
 */
record FrontMatter(List<NodeTuple> entries, int length) {

    /** SnakeYAML's time is quadratic in the length of a scalar. */
    private static final int MAX_LENGTH = 100_000;

    private static final FrontMatter NONE = new FrontMatter(List.of(), 0);
    private static final Pattern BLOCK = Pattern.compile("(?smd)\\A(\\s*^---[ \\t]*\\n.*?)^(?:---|\\.\\.\\.)[ \\t]*$");

    /** Text that is copied from a web page has these, and YAML would not end the key there. */
    private static final Pattern NO_BREAK_SPACE_AFTER_KEY = Pattern.compile("(?m)^( *[\\w-]+:)\u00A0");

    static FrontMatter read(String path, String text) {
        Matcher block = BLOCK.matcher(text);
        if (!block.lookingAt()) {
            return NONE;
        }
        if (block.end() > MAX_LENGTH) {
            throw new DiagnosticException(Diagnostic.inFile(
                    path, "the front matter is longer than the limit of " + MAX_LENGTH + " characters"));
        }
        try {
            Node root = new Yaml()
                    .compose(new StringReader(
                            NO_BREAK_SPACE_AFTER_KEY.matcher(block.group(1)).replaceAll("$1 ")));
            if (root instanceof MappingNode mapping) {
                return new FrontMatter(mapping.getValue(), block.end());
            }
            // Text between two lines of hyphens is Markdown, unless there is none.
            boolean empty =
                    root instanceof ScalarNode scalar && scalar.getValue().isEmpty();
            return empty ? new FrontMatter(List.of(), block.end()) : NONE;
        } catch (MarkedYAMLException e) {
            Mark mark = e.getProblemMark();
            throw new DiagnosticException(new Diagnostic(
                    path,
                    mark.getLine() + 1,
                    mark.getColumn() + 1,
                    "the front matter is not valid YAML: " + e.getProblem()
                            + ". Quote a value that contains \": \" or starts with punctuation"));
        } catch (ReaderException e) {
            throw TextFiles.createError(
                    path,
                    text,
                    text.indexOf(e.getCodePoint()),
                    "the front matter has the character U+%04X, which YAML forbids; remove it"
                            .formatted(e.getCodePoint()));
        } catch (YAMLException e) {
            throw new DiagnosticException(
                    Diagnostic.inFile(path, "the front matter is not valid YAML: " + e.getMessage()));
        }
    }

    void emit(DocumentEmitter out) throws SAXException {
        out.openElement("meta");
        emitEntries(entries, out);
        out.closeElement("meta");
    }

    private static void emitEntries(List<NodeTuple> entries, DocumentEmitter out) throws SAXException {
        for (NodeTuple entry : entries) {
            String name = XmlNames.toElementName(entry.getKeyNode() instanceof ScalarNode key ? key.getValue() : "");
            Node value = entry.getValueNode();
            for (Node item : value instanceof SequenceNode sequence ? sequence.getValue() : List.of(value)) {
                emitValue(name, item, out);
            }
        }
    }

    private static void emitValue(String name, Node value, DocumentEmitter out) throws SAXException {
        out.setLine(value.getStartMark().getLine() + 1);
        out.openElement(name);
        if (value instanceof ScalarNode scalar) {
            out.addText(scalar.getValue());
        } else if (value instanceof MappingNode mapping) {
            emitEntries(mapping.getValue(), out);
        } else if (value instanceof SequenceNode sequence) {
            for (Node item : sequence.getValue()) {
                emitValue("item", item, out);
            }
        }
        out.closeElement(name);
    }
}
