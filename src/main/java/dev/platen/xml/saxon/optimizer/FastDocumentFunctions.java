package dev.platen.xml.saxon.optimizer;

import dev.platen.xml.saxon.xpath1.TransformationState;
import java.util.ArrayList;
import java.util.List;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.functions.Doc;
import net.sf.saxon.functions.DocumentFn;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.EmptySequence;
import net.sf.saxon.value.SequenceExtent;
import net.sf.saxon.value.StringValue;
import org.springframework.util.StringUtils;

/** {@code document()} and {@code doc()} without Saxon's five parses of each URI. Uncommon cases fall back to Saxon. */
final class FastDocumentFunctions {

    /** Marks both functions. */
    interface DocumentFunction {}

    private FastDocumentFunctions() {}

    static final class FastDoc extends Doc implements DocumentFunction {

        @Override
        public Sequence call(XPathContext context, Sequence[] arguments) throws XPathException {
            if (arguments.length > 1
                    || !(context.getController() instanceof DependencyTrackingXsltController controller)) {
                return super.call(context, arguments);
            }
            Item href = arguments[0].head();
            if (href == null) {
                return EmptySequence.INSTANCE;
            }
            NodeInfo document = controller.findDocument(href.getStringValue(), getStaticBaseUriString());
            return document == null ? super.call(context, new Sequence[] {href}) : document;
        }
    }

    static final class FastDocument extends DocumentFn implements DocumentFunction {

        @Override
        public Sequence call(XPathContext context, Sequence[] arguments) throws XPathException {
            if (!(context.getController() instanceof DependencyTrackingXsltController controller)) {
                return super.call(context, arguments);
            }
            Sequence[] singleHrefArguments = arguments.clone();
            if (singleHrefArguments.length > 1) {
                singleHrefArguments[1] = singleHrefArguments[1].materialize();
            }
            List<NodeInfo> documents = new ArrayList<>(1);
            SequenceIterator hrefs = arguments[0].iterate();
            for (Item href = hrefs.next(); href != null; href = hrefs.next()) {
                if (controller instanceof TransformationState state
                        && state.isForBrowser()
                        && href.getStringValue().contains("#")) {
                    // Chromium has no XPointer, so a URL with a fragment identifier selects no nodes.
                    continue;
                }
                // A node that a function created has no base URI, so it is resolved as a string.
                singleHrefArguments[0] =
                        href instanceof NodeInfo hrefNode && !StringUtils.hasLength(hrefNode.getBaseURI())
                                ? new StringValue(hrefNode.getUnicodeStringValue())
                                : href;
                String baseUri = singleHrefArguments[singleHrefArguments.length - 1].head() instanceof NodeInfo node
                        ? node.getBaseURI()
                        : singleHrefArguments.length == 1 ? getStaticBaseUriString() : null;
                NodeInfo document = controller.findDocument(href.getStringValue(), baseUri);
                if (document == null) {
                    document =
                            (NodeInfo) super.call(context, singleHrefArguments).head();
                }
                if (document != null) {
                    documents.add(document);
                }
            }
            return SequenceExtent.makeSequenceExtent(StableDocumentOrder.sort(documents, context));
        }
    }
}
