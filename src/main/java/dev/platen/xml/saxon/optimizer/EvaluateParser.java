package dev.platen.xml.saxon.optimizer;

import java.util.function.Predicate;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.parser.Tokenizer;
import net.sf.saxon.expr.parser.XPathParser;
import net.sf.saxon.trans.XPathException;

/** Parses the expression of an {@code xsl:evaluate}, so that it follows the {@link StableDocumentOrder}. */
public final class EvaluateParser extends XPathParser {

    public EvaluateParser(StaticContext staticContext) {
        super(staticContext);
    }

    @Override
    public Expression parse(String text, int start, Predicate<Tokenizer> isFinished, StaticContext staticContext)
            throws XPathException {
        return new DeferredRewrite(super.parse(text, start, isFinished, staticContext));
    }

    /** Rewrites its operand at elaboration, which is after Saxon has inserted its sorts and optimized. */
    private static final class DeferredRewrite extends OptimizedExpression {

        DeferredRewrite(Expression parsed) {
            super(parsed);
        }

        @Override
        public Elaborator getElaborator() {
            setBaseExpression(StableDocumentOrderExpression.applyRecursively(getBaseExpression()));
            return createPullElaborator(() -> createPullEvaluator(getBaseExpression()));
        }
    }
}
