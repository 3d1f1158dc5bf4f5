package dev.platen.xml.saxon.optimizer;

import dev.platen.xml.saxon.xpath1.ScalarEvaluator;
import java.util.stream.Stream;
import net.sf.saxon.expr.SystemFunctionCall;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.UnicodeStringEvaluator;
import net.sf.saxon.str.StringView;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;

/** {@code concat()} and value templates by copying. Saxon builds a rope, which is faster only for long strings. */
final class ShortConcat extends OptimizedExpression implements ScalarEvaluator.Provider {

    private final SystemFunctionCall call;

    ShortConcat(SystemFunctionCall call) {
        super(call);
        this.call = call;
    }

    @Override
    public Elaborator getElaborator() {
        return ScalarEvaluator.createElaborator(this);
    }

    @Override
    public ScalarEvaluator createScalarEvaluator() {
        UnicodeStringEvaluator[] parts = Stream.of(call.getArguments())
                .map(part -> part.makeElaborator().elaborateForUnicodeString(true))
                .toArray(UnicodeStringEvaluator[]::new);
        return new ScalarEvaluator.OfText() {
            @Override
            public UnicodeString getText(XPathContext context) throws XPathException {
                return join(parts, context);
            }
        };
    }

    private static UnicodeString join(UnicodeStringEvaluator[] parts, XPathContext context) throws XPathException {
        StringBuilder prefix = new StringBuilder(64);
        for (int i = 0; i < parts.length; i++) {
            UnicodeString part = parts[i].eval(context);
            if (!ShortStrings.isShort(part)) {
                UnicodeString rope = StringView.tidy(prefix.toString()).concat(part);
                for (int rest = i + 1; rest < parts.length; rest++) {
                    rope = rope.concat(parts[rest].eval(context));
                }
                return rope;
            }
            prefix.append(part.toString());
        }
        return ShortStrings.wrap(prefix.toString());
    }
}
