package dev.platen.xml.saxon.optimizer;

import dev.platen.xml.saxon.xpath1.ScalarEvaluator;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.SystemFunctionCall;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.sort.CodepointCollator;
import net.sf.saxon.functions.CollatingFunctionFixed;
import net.sf.saxon.functions.Contains;
import net.sf.saxon.functions.SubstringAfter;
import net.sf.saxon.functions.SubstringBefore;
import net.sf.saxon.str.EmptyUnicodeString;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;

/**
 * {@code contains()}, {@code substring-before()} and {@code substring-after()} with the codepoint collation. Saxon
 * compares one code point at a time through virtual calls; {@link String#indexOf} is an intrinsic.
 */
final class SubstringSearch extends OptimizedExpression implements ScalarEvaluator.Provider {

    private final SystemFunctionCall call;

    private SubstringSearch(SystemFunctionCall call) {
        super(call);
        this.call = call;
    }

    static Expression optimize(SystemFunctionCall call) {
        boolean isSearch = call.isCallOn(Contains.class)
                || call.isCallOn(SubstringBefore.class)
                || call.isCallOn(SubstringAfter.class);
        return isSearch
                        && call.getArity() == 2
                        && ((CollatingFunctionFixed) call.getTargetFunction()).getStringCollator()
                                instanceof CodepointCollator
                ? new SubstringSearch(call)
                : call;
    }

    @Override
    public Elaborator getElaborator() {
        return ScalarEvaluator.createElaborator(this);
    }

    @Override
    public ScalarEvaluator createScalarEvaluator() {
        ScalarEvaluator input = ScalarEvaluator.of(call.getArg(0));
        ScalarEvaluator target = ScalarEvaluator.of(call.getArg(1));
        if (call.isCallOn(Contains.class)) {
            return new ScalarEvaluator.OfBoolean() {
                @Override
                public boolean isTrue(XPathContext context) throws XPathException {
                    UnicodeString text = input.getText(context);
                    return ShortStrings.isShort(text)
                            ? text.toString().contains(target.getText(context).toString())
                            : CodepointCollator.getInstance().contains(text, target.getText(context));
                }
            };
        }
        boolean isBefore = call.isCallOn(SubstringBefore.class);
        return new ScalarEvaluator.OfText() {
            @Override
            public UnicodeString getText(XPathContext context) throws XPathException {
                return extractSubstring(input.getText(context), target.getText(context), isBefore);
            }
        };
    }

    private static UnicodeString extractSubstring(UnicodeString text, UnicodeString separator, boolean isBefore) {
        if (!ShortStrings.isShort(text)) {
            CodepointCollator collator = CodepointCollator.getInstance();
            return isBefore ? collator.substringBefore(text, separator) : collator.substringAfter(text, separator);
        }
        String input = text.toString();
        String target = separator.toString();
        int index = input.indexOf(target);
        if (index < 0) {
            return EmptyUnicodeString.getInstance();
        }
        return ShortStrings.wrap(isBefore ? input.substring(0, index) : input.substring(index + target.length()));
    }
}
