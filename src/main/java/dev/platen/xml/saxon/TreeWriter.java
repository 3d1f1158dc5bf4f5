package dev.platen.xml.saxon;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import net.sf.saxon.Configuration;
import net.sf.saxon.event.ComplexContentOutputter;
import net.sf.saxon.event.Outputter;
import net.sf.saxon.event.PipelineConfiguration;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.om.FingerprintedQName;
import net.sf.saxon.om.NamePool;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.s9api.HostLanguage;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.str.StringView;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.tiny.Statistics;
import net.sf.saxon.tree.tiny.TinyBuilder;
import net.sf.saxon.type.BuiltInAtomicType;
import net.sf.saxon.type.Untyped;

/**
 * Builds a document programmatically. Not thread-safe. Names must be valid XML names, and must not come from a request.
 */
public final class TreeWriter {

    private final TinyBuilder builder;
    private final Outputter out;

    TreeWriter(Configuration configuration) {
        PipelineConfiguration pipeline = configuration.makePipelineConfiguration();
        // By XSLT's rules, a second attribute of one name replaces the first.
        pipeline.setHostLanguage(HostLanguage.XSLT);
        builder = new TinyBuilder(pipeline);
        // The shared statistics would size each small tree like the largest document seen so far.
        builder.setStatistics(new Statistics(64, 16, 4, 256));
        out = new ComplexContentOutputter(builder);
        write(() -> {
            out.open();
            out.startDocument(ReceiverOption.NONE);
        });
    }

    @CanIgnoreReturnValue
    public TreeWriter startElement(String name) {
        return write(() -> out.startElement(allocateName(name), Untyped.INSTANCE, Loc.NONE, ReceiverOption.NONE));
    }

    /** Adds an attribute to the element just started, or replaces the one of that name. */
    @CanIgnoreReturnValue
    public TreeWriter addAttribute(String name, String value) {
        return write(() -> out.attribute(
                allocateName(name), BuiltInAtomicType.UNTYPED_ATOMIC, value, Loc.NONE, ReceiverOption.NONE));
    }

    @CanIgnoreReturnValue
    public TreeWriter addText(String text) {
        return write(() -> out.characters(StringView.of(text), Loc.NONE, ReceiverOption.NONE));
    }

    /** Copies an attribute, or a node with its descendants. */
    @CanIgnoreReturnValue
    public TreeWriter copyNode(XdmNode node) {
        return write(() -> out.append(node.getUnderlyingNode(), Loc.NONE, ReceiverOption.ALL_NAMESPACES));
    }

    @CanIgnoreReturnValue
    public TreeWriter endElement() {
        return write(out::endElement);
    }

    /** Ends the document and returns its node. */
    public XdmNode finish() {
        write(() -> {
            out.endDocument();
            out.close();
        });
        return new XdmNode(builder.getCurrentRoot());
    }

    private NodeName allocateName(String name) {
        NamePool pool = builder.getConfiguration().getNamePool();
        return NamePoolLimiter.runUnlimited(() -> new FingerprintedQName("", NamespaceUri.NULL, name, pool));
    }

    private interface WriteAction {
        void run() throws XPathException;
    }

    @CanIgnoreReturnValue
    private TreeWriter write(WriteAction action) {
        try {
            action.run();
            return this;
        } catch (XPathException e) {
            throw new IllegalStateException("Events out of order while building a tree", e);
        }
    }
}
