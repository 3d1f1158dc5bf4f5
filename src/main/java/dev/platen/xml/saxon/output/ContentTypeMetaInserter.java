package dev.platen.xml.saxon.output;

import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.om.FingerprintedQName;
import net.sf.saxon.om.NoNamespaceName;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.value.Whitespace;

/** Inserts the {@code meta} element for the encoding at the start of the first head, and drops the stylesheet's own. */
final class ContentTypeMetaInserter {

    private static final NodeName CHARSET = new NoNamespaceName("charset");
    private static final NodeName HTTP_EQUIV = new NoNamespaceName("http-equiv");
    private static final NodeName CONTENT = new NoNamespaceName("content");
    private static final int OUTSIDE_HEAD = -1;

    private final OutputFormat format;
    private boolean pending;
    private int headDepth = OUTSIDE_HEAD;
    private int openReplacedCount;

    ContentTypeMetaInserter(OutputFormat format) {
        this.format = format;
        this.pending = format.includesContentType();
    }

    /** Called after each start tag. */
    boolean shouldInsert(EncodedName element, int depth) {
        if (!pending || !element.html.localName().equals("head")) {
            return false;
        }
        pending = false;
        headDepth = depth;
        return true;
    }

    /** Overwrites {@code tag}, the start tag of the head, with that of the meta element. */
    void populateTag(StartTag tag) {
        tag.reset(new FingerprintedQName(tag.name.getPrefix(), tag.name.getNamespaceUri(), "meta"), tag.namespaces);
        if (format.htmlVersion().startsWith("5")) {
            tag.addAttribute(CHARSET, format.encoding(), ReceiverOption.NONE);
        } else {
            String type = format.mediaType().isEmpty() ? "text/html" : format.mediaType();
            tag.addAttribute(HTTP_EQUIV, "Content-Type", ReceiverOption.NONE);
            tag.addAttribute(CONTENT, type + "; charset=" + format.encoding(), ReceiverOption.NONE);
        }
    }

    /** Called before each start tag. */
    boolean shouldReplace(StartTag tag, EncodedName element, int depth) {
        if (depth != headDepth || !element.html.localName().equals("meta")) {
            return false;
        }
        for (int i = 0; i < tag.attributeCount; i++) {
            String name = tag.attributeNames[i].getLocalPart();
            if (name.equalsIgnoreCase("charset")
                    || (name.equalsIgnoreCase("http-equiv")
                            && Whitespace.trim(tag.attributeValues[i]).equalsIgnoreCase("Content-Type"))) {
                openReplacedCount++;
                return true;
            }
        }
        return false;
    }

    /** Called before each end tag. */
    boolean endsReplaced(int depth) {
        if (depth != headDepth) {
            return false;
        }
        if (openReplacedCount > 0) {
            openReplacedCount--;
            return true;
        }
        headDepth = OUTSIDE_HEAD;
        return false;
    }
}
