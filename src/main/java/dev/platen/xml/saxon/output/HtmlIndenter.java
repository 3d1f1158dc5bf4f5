package dev.platen.xml.saxon.output;

import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;

/** Adds line breaks and indentation to HTML where a browser does not display them. */
final class HtmlIndenter {

    private static final int INDENT_WIDTH = 3;
    private static final int LINE_LENGTH = 80;

    private final HtmlWriter writer;
    private boolean inPreformatted;
    private boolean onLineOfStartTag;
    private boolean afterInline;
    private boolean afterEndTag;

    HtmlIndenter(HtmlWriter writer) {
        this.writer = writer;
    }

    void beforeStart(HtmlElement element) throws XPathException {
        if (!element.isInline() && !inPreformatted && !afterInline && writer.getDepth() > 0) {
            writeNewLine(writer.getDepth());
        }
        inPreformatted |= element.isPreformatted();
        onLineOfStartTag = true;
        afterInline = false;
        afterEndTag = false;
    }

    void beforeEnd(HtmlElement element) throws XPathException {
        if (afterEndTag && !element.isInline() && !afterInline && !onLineOfStartTag && !inPreformatted) {
            writeNewLine(writer.getDepth() - 1);
        }
        inPreformatted &= !element.isPreformatted();
        onLineOfStartTag = false;
        afterInline = element.isInline();
        afterEndTag = true;
    }

    void beforeComment() throws XPathException {
        if (afterEndTag
                && writer.getDepth() > 0
                && !writer.getCurrentElement().html.isInline()) {
            writeNewLine(writer.getDepth());
        }
        afterEndTag = false;
    }

    /** Writes text, indenting each of its lines and breaking long ones at a space. */
    void writeWrapped(UnicodeString text, int options) throws XPathException {
        afterInline = false;
        afterEndTag = false;
        if (inPreformatted || ReceiverOption.contains(options, ReceiverOption.DISABLE_ESCAPING)) {
            writer.writeUnwrappedText(text, options);
            return;
        }
        UnicodeString lines = text.tidy();
        long length = lines.length();
        long start = 0;
        long lineFeed = lines.indexOf('\n', 0);
        while (start < length) {
            if (lineFeed >= 0 && lineFeed < start) {
                lineFeed = lines.indexOf('\n', start);
            }
            long end = lineFeed < 0 ? length : lineFeed;
            for (long i = start + LINE_LENGTH + 1; i < end; i++) {
                if (lines.codePointAt(i) == ' ') {
                    end = i;
                }
            }
            writer.writeUnwrappedText(end - start == length ? lines : lines.substring(start, end), options);
            if (end < length) {
                writeNewLine(writer.getDepth());
            }
            start = end + 1;
            while (start < length && lines.codePointAt(start) == ' ') {
                start++;
            }
        }
    }

    private void writeNewLine(int depth) throws XPathException {
        writer.closeStartTag();
        writer.out.append('\n');
        for (int i = depth * INDENT_WIDTH; i > 0; i--) {
            writer.out.append(' ');
        }
        onLineOfStartTag = false;
    }
}
