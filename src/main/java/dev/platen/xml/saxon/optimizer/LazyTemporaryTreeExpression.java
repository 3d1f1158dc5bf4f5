package dev.platen.xml.saxon.optimizer;

import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.ItemElaborator;
import net.sf.saxon.expr.elab.ItemEvaluator;
import net.sf.saxon.expr.elab.PushEvaluator;
import net.sf.saxon.expr.instruct.DocumentInstr;
import net.sf.saxon.trans.XPathException;

/**
 * The content of a variable or parameter. In XSLT 1.0 this is the only way to get a string from a template, so most
 * contain only text. A tree is built only when another kind of node is written.
 */
final class LazyTemporaryTreeExpression extends OptimizedExpression {

    private final DocumentInstr document;

    private LazyTemporaryTreeExpression(DocumentInstr document) {
        super(document);
        this.document = document;
    }

    static Expression optimize(DocumentInstr document) {
        return document.getConstantText() != null ? document : new LazyTemporaryTreeExpression(document);
    }

    @Override
    public Elaborator getElaborator() {
        return new ItemElaborator() {
            @Override
            public PushEvaluator elaborateForPush() {
                return document.makeElaborator().elaborateForPush();
            }

            @Override
            public ItemEvaluator elaborateForItem() {
                PushEvaluator content =
                        document.getContentExpression().makeElaborator().elaborateForPush();
                String baseUri = document.getStaticBaseURIString();
                return context -> {
                    try {
                        LazyTreeOutputter result = new LazyTreeOutputter(
                                DependencyTrackingXsltController.of(context).getPipeline(), baseUri);
                        dispatchTailCall(content.processLeavingTail(result, context));
                        return result.finish();
                    } catch (XPathException e) {
                        throw e.maybeWithLocation(getLocation());
                    }
                };
            }
        };
    }
}
