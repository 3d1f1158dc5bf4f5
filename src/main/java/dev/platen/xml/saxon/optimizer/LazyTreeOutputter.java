package dev.platen.xml.saxon.optimizer;

import net.sf.saxon.event.AbstractOutputter;
import net.sf.saxon.event.ComplexContentOutputter;
import net.sf.saxon.event.Outputter;
import net.sf.saxon.event.PipelineConfiguration;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.om.AttributeMap;
import net.sf.saxon.om.Durability;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.str.EmptyUnicodeString;
import net.sf.saxon.str.UniStringConsumer;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.tiny.Statistics;
import net.sf.saxon.tree.tiny.TinyBuilder;
import net.sf.saxon.type.SchemaType;
import net.sf.saxon.type.SimpleType;
import net.sf.saxon.value.TextFragmentValue;
import org.jspecify.annotations.Nullable;

/** Collects the content of one {@link LazyTemporaryTreeExpression}. */
final class LazyTreeOutputter extends AbstractOutputter {

    private final String baseUri;
    private UnicodeString text = EmptyUnicodeString.getInstance();
    private @Nullable TinyBuilder builder;
    private @Nullable Outputter tree;

    LazyTreeOutputter(PipelineConfiguration pipeline, String baseUri) {
        this.baseUri = baseUri;
        setPipelineConfiguration(pipeline);
    }

    NodeInfo finish() throws XPathException {
        if (builder == null) {
            return TextFragmentValue.makeTextFragment(getConfiguration(), text.economize(), baseUri);
        }
        getTreeOutputter().endDocument();
        getTreeOutputter().close();
        return builder.getCurrentRoot();
    }

    private Outputter getTreeOutputter() throws XPathException {
        if (tree == null) {
            builder = new TinyBuilder(getPipelineConfiguration());
            builder.setStatistics(new Statistics(16, 4, 2, 64));
            builder.setUseEventLocation(false);
            builder.setDurability(Durability.TEMPORARY);
            builder.setBaseURI(baseUri);
            tree = new ComplexContentOutputter(builder);
            tree.setSystemId(getSystemId());
            tree.open();
            tree.startDocument(ReceiverOption.NONE);
            tree.characters(text, Loc.NONE, ReceiverOption.NONE);
        }
        return tree;
    }

    @Override
    public void characters(UnicodeString characters, Location location, int options) throws XPathException {
        if (tree == null) {
            text = text.isEmpty() ? characters : ShortStrings.concat(text, characters);
        } else {
            tree.characters(characters, location, options);
        }
    }

    @Override
    public void append(Item item, Location location, int options) throws XPathException {
        if (tree == null && item instanceof TextFragmentValue) {
            characters(item.getUnicodeStringValue(), location, ReceiverOption.NONE);
        } else {
            getTreeOutputter().append(item, location, options);
        }
    }

    @Override
    public UniStringConsumer getStringReceiver(boolean asTextNode, Location location) {
        return tree == null
                ? super.getStringReceiver(asTextNode, location)
                : tree.getStringReceiver(asTextNode, location);
    }

    @Override
    public void startDocument(int options) throws XPathException {
        getTreeOutputter().startDocument(options);
    }

    @Override
    public void endDocument() throws XPathException {
        getTreeOutputter().endDocument();
    }

    @Override
    public void setUnparsedEntity(String name, String systemId, String publicId) throws XPathException {
        getTreeOutputter().setUnparsedEntity(name, systemId, publicId);
    }

    @Override
    public void startElement(NodeName name, SchemaType type, Location location, int options) throws XPathException {
        getTreeOutputter().startElement(name, type, location, options);
    }

    @Override
    public void startElement(
            NodeName name,
            SchemaType type,
            AttributeMap attributes,
            NamespaceMap namespaces,
            Location location,
            int options)
            throws XPathException {
        getTreeOutputter().startElement(name, type, attributes, namespaces, location, options);
    }

    @Override
    public void namespace(String prefix, NamespaceUri uri, int options) throws XPathException {
        getTreeOutputter().namespace(prefix, uri, options);
    }

    @Override
    public void attribute(NodeName name, SimpleType type, String value, Location location, int options)
            throws XPathException {
        getTreeOutputter().attribute(name, type, value, location, options);
    }

    @Override
    public void startContent() throws XPathException {
        getTreeOutputter().startContent();
    }

    @Override
    public void endElement() throws XPathException {
        getTreeOutputter().endElement();
    }

    @Override
    public void comment(UnicodeString comment, Location location, int options) throws XPathException {
        getTreeOutputter().comment(comment, location, options);
    }

    @Override
    public void processingInstruction(String target, UnicodeString data, Location location, int options)
            throws XPathException {
        getTreeOutputter().processingInstruction(target, data, location, options);
    }
}
