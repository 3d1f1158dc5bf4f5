package dev.platen.xml.saxon.optimizer;

import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.NumberSequenceFormatter;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.StringElaborator;
import net.sf.saxon.expr.elab.UnicodeStringEvaluator;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.tiny.TinyNodeImpl;

/** An {@code xsl:number} that depends only on its node. It is computed once and cached with the node's tree. */
final class MemoizedNumber extends OptimizedExpression {

    private final Object cacheKey = new Object();

    private MemoizedNumber(Expression number) {
        super(number);
    }

    static Expression optimize(NumberSequenceFormatter number, ScopeAnalyzer analyzer) {
        return analyzer.isDocumentScoped(number) ? new MemoizedNumber(number) : number;
    }

    @Override
    public Elaborator getElaborator() {
        return new StringElaborator() {
            @Override
            public UnicodeStringEvaluator elaborateForUnicodeString(boolean emptyIfNone) {
                UnicodeStringEvaluator number =
                        getBaseExpression().makeElaborator().elaborateForUnicodeString(emptyIfNone);
                return context -> context.getContextItem() instanceof TinyNodeImpl node
                        ? getNumber(node, number, context)
                        : number.eval(context);
            }
        };
    }

    private UnicodeString getNumber(TinyNodeImpl node, UnicodeStringEvaluator number, XPathContext context)
            throws XPathException {
        PerTreeCache cache = PerTreeCache.of(node);
        if (cache.get(cacheKey, node) instanceof UnicodeString cached) {
            return cached;
        }
        DependencyTrackingXsltController controller = DependencyTrackingXsltController.of(context);
        TrackedValue<UnicodeString> result = controller.trackDependencies(() -> number.eval(context));
        if (result.isPure()) {
            cache.put(cacheKey, node, result.value(), 1);
        } else {
            controller.markRequestDependent();
        }
        return result.value();
    }
}
