package dev.platen.xml.saxon.output;

import net.sf.saxon.event.AbstractOutputter;
import net.sf.saxon.event.ComplexContentOutputter;
import net.sf.saxon.event.NoOpenStartTagException;
import net.sf.saxon.event.Outputter;
import net.sf.saxon.event.PipelineConfiguration;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.ma.arrays.ArrayItem;
import net.sf.saxon.om.AttributeMap;
import net.sf.saxon.om.CopyOptions;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NameOfNode;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.om.SequenceTool;
import net.sf.saxon.s9api.HostLanguage;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.str.StringConstants;
import net.sf.saxon.str.UniStringConsumer;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.util.Orphan;
import net.sf.saxon.type.BuiltInAtomicType;
import net.sf.saxon.type.SchemaType;
import net.sf.saxon.type.SimpleType;
import net.sf.saxon.type.Type;
import net.sf.saxon.type.Untyped;
import net.sf.saxon.value.AtomicValue;
import org.jspecify.annotations.Nullable;

/**
 * Connects a stylesheet's instructions directly to a writer while no namespace is in scope. An element that has a
 * namespace, such as inline SVG, falls back to Saxon's outputter with all its content.
 */
final class DirectOutputter extends AbstractOutputter {

    private final ResultWriter writer;
    private final StartTag tag = new StartTag();
    private boolean inStartTag;
    private int tagOptions;
    private boolean afterAtomicValue;

    private @Nullable Outputter fallback;
    private int fallbackDepth;

    DirectOutputter(ResultWriter writer, PipelineConfiguration pipeline) {
        this.writer = writer;
        setPipelineConfiguration(pipeline);
    }

    @Override
    public void startElement(NodeName name, SchemaType type, Location location, int options) throws XPathException {
        if (fallback == null && name.hasURI(NamespaceUri.NULL)) {
            startContent();
            tag.reset(name, NamespaceMap.emptyMap());
            tagOptions = options;
            inStartTag = true;
        } else {
            enterFallback().startElement(name, type, location, options);
        }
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
        if (fallback == null && namespaces.isEmpty()) {
            super.startElement(name, type, attributes, namespaces, location, options);
        } else {
            enterFallback().startElement(name, type, attributes, namespaces, location, options);
        }
    }

    private Outputter enterFallback() throws XPathException {
        if (fallback == null) {
            startContent();
            fallback = new ComplexContentOutputter(new WriterReceiver(writer, getPipelineConfiguration()));
        }
        fallbackDepth++;
        return fallback;
    }

    /** Replays the pending start tag to the fallback outputter. */
    private Outputter divertStartTag(Location location) throws XPathException {
        inStartTag = false;
        Outputter outputter = enterFallback();
        outputter.startElement(tag.name, Untyped.INSTANCE, location, tagOptions);
        for (int i = 0; i < tag.attributeCount; i++) {
            outputter.attribute(
                    tag.attributeNames[i],
                    BuiltInAtomicType.UNTYPED_ATOMIC,
                    tag.attributeValues[i],
                    location,
                    tag.attributeOptions[i]);
        }
        return outputter;
    }

    @Override
    public void namespace(String prefix, NamespaceUri uri, int options) throws XPathException {
        if (fallback != null) {
            fallback.namespace(prefix, uri, options);
        } else if (inStartTag) {
            divertStartTag(Loc.NONE).namespace(prefix, uri, options);
        } else {
            throw createLateAttributeException(Type.NAMESPACE, prefix, Loc.NONE);
        }
    }

    @Override
    public void attribute(NodeName name, SimpleType type, String value, Location location, int options)
            throws XPathException {
        if (fallback != null) {
            fallback.attribute(name, type, value, location, options);
        } else if (!inStartTag) {
            throw createLateAttributeException(Type.ATTRIBUTE, name.getDisplayName(), location);
        } else if (name.hasURI(NamespaceUri.NULL) || name.getPrefix().equals("xml")) {
            tag.putAttribute(name, value, options);
            afterAtomicValue = false;
        } else {
            divertStartTag(location).attribute(name, type, value, location, options);
        }
    }

    private static XPathException createLateAttributeException(int kind, String name, Location location) {
        return NoOpenStartTagException.makeNoOpenStartTagException(kind, name, HostLanguage.XSLT, false, Loc.NONE)
                .withLocation(location);
    }

    @Override
    public void startContent() throws XPathException {
        afterAtomicValue = false;
        if (inStartTag) {
            inStartTag = false;
            writer.startElement(tag);
        } else if (fallback != null) {
            fallback.startContent();
        }
    }

    @Override
    public void endElement() throws XPathException {
        if (fallback == null) {
            startContent();
            writer.endElement();
        } else {
            fallback.endElement();
            if (--fallbackDepth == 0) {
                fallback = null;
            }
        }
    }

    @Override
    public void characters(UnicodeString text, Location location, int options) throws XPathException {
        afterAtomicValue = false;
        if (fallback != null) {
            fallback.characters(text, location, options);
        } else if (!text.isEmpty()) {
            startContent();
            writer.writeText(text, options);
        }
    }

    @Override
    public void comment(UnicodeString text, Location location, int options) throws XPathException {
        if (fallback != null) {
            fallback.comment(text, location, options);
        } else {
            startContent();
            writer.writeComment(text);
        }
    }

    @Override
    public void processingInstruction(String target, UnicodeString data, Location location, int options)
            throws XPathException {
        if (fallback != null) {
            fallback.processingInstruction(target, data, location, options);
        } else {
            startContent();
            writer.writeProcessingInstruction(target, data);
        }
    }

    @Override
    public void startDocument(int options) throws XPathException {
        if (fallback != null) {
            fallback.startDocument(options);
        } else {
            startContent();
        }
    }

    @Override
    public void endDocument() throws XPathException {
        afterAtomicValue = false;
        if (fallback != null) {
            fallback.endDocument();
        }
    }

    @Override
    public void append(@Nullable Item item, Location location, int options) throws XPathException {
        if (fallback != null) {
            fallback.append(item, location, options);
        } else if (item instanceof AtomicValue value) {
            if (afterAtomicValue) {
                characters(StringConstants.SINGLE_SPACE, location, ReceiverOption.NONE);
            }
            characters(value.getUnicodeStringValue(), location, ReceiverOption.NONE);
            afterAtomicValue = true;
        } else if (item instanceof NodeInfo node) {
            appendNode(node, location, options);
        } else if (item instanceof ArrayItem array) {
            for (GroundedValue member : array.members()) {
                SequenceTool.supply(member.iterate(), part -> append(part, location, options));
            }
        } else if (item != null) {
            throw new XPathException("a map or a function cannot be part of a result", "XTDE0450", location);
        }
    }

    private void appendNode(NodeInfo node, Location location, int options) throws XPathException {
        switch (node.getNodeKind()) {
            case Type.ATTRIBUTE ->
                attribute(
                        NameOfNode.makeName(node),
                        BuiltInAtomicType.UNTYPED_ATOMIC,
                        node.getStringValue(),
                        location,
                        ReceiverOption.NONE);
            case Type.NAMESPACE ->
                namespace(node.getLocalPart(), NamespaceUri.of(node.getStringValue()), ReceiverOption.NONE);
            case Type.TEXT -> {
                boolean raw = node instanceof Orphan orphan && orphan.isDisableOutputEscaping();
                characters(
                        node.getUnicodeStringValue(),
                        location,
                        raw ? ReceiverOption.DISABLE_ESCAPING : ReceiverOption.NONE);
            }
            case Type.DOCUMENT -> {
                startDocument(ReceiverOption.NONE);
                SequenceTool.supply(node.iterateChildAxis(null), child -> append(child, location, options));
                endDocument();
            }
            default -> {
                boolean withNamespaces = ReceiverOption.contains(options, ReceiverOption.ALL_NAMESPACES);
                node.copy(this, withNamespaces ? CopyOptions.ALL_NAMESPACES : 0, location);
            }
        }
    }

    @Override
    public void close() throws XPathException {
        writer.finish();
    }

    @Override
    public UniStringConsumer getStringReceiver(boolean asTextNode, Location location) {
        if (fallback != null) {
            return fallback.getStringReceiver(asTextNode, location);
        }
        boolean needsSpace = afterAtomicValue && !asTextNode;
        return new UniStringConsumer() {
            @Override
            public void open() throws XPathException {
                if (needsSpace) {
                    accept(StringConstants.SINGLE_SPACE);
                }
            }

            @Override
            public UniStringConsumer accept(UnicodeString text) throws XPathException {
                characters(text, location, ReceiverOption.NONE);
                return this;
            }

            @Override
            public void close() {
                afterAtomicValue = !asTextNode;
            }
        };
    }
}
