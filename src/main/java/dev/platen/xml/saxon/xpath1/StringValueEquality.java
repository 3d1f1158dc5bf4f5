package dev.platen.xml.saxon.xpath1;

import net.sf.saxon.om.Item;
import net.sf.saxon.str.EmptyUnicodeString;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.tree.tiny.TinyParentNodeImpl;
import net.sf.saxon.tree.tiny.TinyTextImpl;
import net.sf.saxon.tree.tiny.TinyTree;
import net.sf.saxon.tree.tiny.WhitespaceTextImpl;
import net.sf.saxon.type.Type;

/**
 * Compares string values up to their first difference, without building those of subtrees. XSLT 1.0 has no {@code is}, so
 * stylesheets write {@code $root != .}, which would copy the text of the whole document for each comparison.
 */
final class StringValueEquality {

    private StringValueEquality() {}

    static boolean areEqual(Item left, Item right) {
        if (!(left instanceof TinyParentNodeImpl) && !(right instanceof TinyParentNodeImpl)) {
            return left.getUnicodeStringValue().equals(right.getUnicodeStringValue());
        }
        if (left instanceof TinyParentNodeImpl node && node.equals(right)) {
            return true;
        }
        TextCursor leftText = new TextCursor(left);
        TextCursor rightText = new TextCursor(right);
        int codePoint;
        do {
            codePoint = leftText.nextCodePoint();
            if (codePoint != rightText.nextCodePoint()) {
                return false;
            }
        } while (codePoint != TextCursor.END);
        return true;
    }

    /** Iterates over the code points of an item's string value, one text node at a time. */
    private static final class TextCursor {

        static final int END = -1;

        private final Item item;
        private UnicodeString text = EmptyUnicodeString.getInstance();
        private long length;
        private long offset;
        private int nextNodeNumber;

        TextCursor(Item item) {
            this.item = item;
            if (item instanceof TinyParentNodeImpl node) {
                nextNodeNumber = node.getNodeNumber();
            } else {
                setText(item.getUnicodeStringValue());
            }
        }

        int nextCodePoint() {
            while (offset == length) {
                if (!(item instanceof TinyParentNodeImpl root) || !advanceToNextText(root)) {
                    return END;
                }
            }
            return text.codePointAt(offset++);
        }

        /** Returns false if the subtree of {@code root} has no more text nodes. */
        private boolean advanceToNextText(TinyParentNodeImpl root) {
            TinyTree tree = root.getTree();
            short[] depths = tree.getNodeDepthArray();
            int rootNumber = root.getNodeNumber();
            while (nextNodeNumber == rootNumber
                    || (nextNodeNumber < tree.getNumberOfNodes() && depths[nextNodeNumber] > depths[rootNumber])) {
                int nodeNumber = nextNodeNumber++;
                byte kind = tree.getNodeKindArray()[nodeNumber];
                if (kind == Type.TEXT || kind == Type.TEXTUAL_ELEMENT) {
                    setText(TinyTextImpl.getStringValue(tree, nodeNumber));
                    return true;
                }
                if (kind == Type.WHITESPACE_TEXT) {
                    setText(WhitespaceTextImpl.getStringValue(tree, nodeNumber));
                    return true;
                }
            }
            return false;
        }

        private void setText(UnicodeString newText) {
            text = newText.tidy();
            length = text.length();
            offset = 0;
        }
    }
}
