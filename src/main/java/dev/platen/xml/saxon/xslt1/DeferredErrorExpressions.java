package dev.platen.xml.saxon.xslt1;

import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import java.util.List;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.style.ExpressionContext;
import net.sf.saxon.trans.XPathException;

/** Creates expressions that fail when evaluated, for errors that Saxon would report at compile time. */
final class DeferredErrorExpressions {

    private DeferredErrorExpressions() {}

    /** Saxon's own error expression has a type that lets the optimizer drop it. */
    static Expression of(String message) {
        return FunctionDefinition.ofAny("error", 0, 0, arguments -> {
                    throw new XPathException(message);
                })
                .createFocusDependentCall(List.of());
    }

    /** For code that no processor could run. The error is also recorded, so that it can be reported at load time. */
    static Expression ofStaticError(StaticContext scope, String message) {
        Expression failure = of(message);
        failure.setLocation(scope.getContainingLocation());
        if (scope instanceof ExpressionContext attribute) {
            Xslt1Compilation.of(attribute.getStyleElement()).recordDeferredError(attribute.getStyleElement(), message);
        }
        return failure;
    }

    static Expression ofCall(StaticContext scope, StructuredQName function, int arity) {
        String message = "there is no function " + function.getDisplayName() + "() with " + arity
                + (arity == 1 ? " argument" : " arguments");
        if (function.hasURI(NamespaceUri.FN)) {
            return ofStaticError(scope, message);
        }
        return of(message + " in " + function.getNamespaceUri() + ". Scripts and other processors' extensions do not"
                + " run here: use EXSLT, write it as a func:function, or test function-available() first");
    }
}
