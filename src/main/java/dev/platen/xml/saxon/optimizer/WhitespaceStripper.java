package dev.platen.xml.saxon.optimizer;

import net.sf.saxon.event.Receiver;
import net.sf.saxon.event.Stripper;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.om.CopyOptions;
import net.sf.saxon.om.NoElementsSpaceStrippingRule;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.SpaceStrippingRule;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.tiny.Statistics;
import net.sf.saxon.tree.tiny.TinyBuilder;
import net.sf.saxon.tree.tiny.TinyDocumentImpl;

/** Applies {@code xsl:strip-space} to a document that was built without it. Saxon would wrap each node instead. */
public final class WhitespaceStripper {

    private WhitespaceStripper() {}

    /**
     * Returns a stripped copy, which is cached with the original. A node that is not a document is returned unchanged.
     */
    public static NodeInfo stripDocument(NodeInfo node, SpaceStrippingRule rule) {
        if (rule == NoElementsSpaceStrippingRule.INSTANCE
                || !(node instanceof TinyDocumentImpl document)
                || document.getTree().getSpaceStrippingRule() == rule) {
            return node;
        }
        PerTreeCache cache = PerTreeCache.of(document);
        if (cache.get(rule, document) instanceof NodeInfo cached) {
            return cached;
        }
        TinyBuilder builder = new TinyBuilder(document.getConfiguration().makePipelineConfiguration());
        builder.setStatistics(new Statistics(64, 16, 4, 256));
        builder.setSystemId(document.getSystemId());
        builder.setBaseURI(document.getBaseURI());
        Receiver stripper = new Stripper(rule, builder);
        try {
            stripper.open();
            document.copy(stripper, CopyOptions.ALL_NAMESPACES, Loc.NONE);
            stripper.close();
        } catch (XPathException e) {
            throw new UncheckedXPathException(e);
        }
        NodeInfo copy = builder.getCurrentRoot();
        copy.getTreeInfo().setSpaceStrippingRule(rule);
        cache.put(rule, document, copy, document.getTree().getNumberOfNodes());
        return copy;
    }
}
