package dev.platen.xml.saxon.xpath1;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.functions.Current;
import net.sf.saxon.trans.SymbolicName;
import net.sf.saxon.trans.XPathException;

/** Passes {@code current()} as an implicit argument, to a function whose body may refer to it. */
public final class CurrentNode {

    private CurrentNode() {}

    /** Binds without the parser, which would convert the node to the type of the containing attribute. */
    public static Expression bindCall(StaticContext staticContext) throws XPathException {
        Expression call = requireNonNull(staticContext
                .getFunctionLibrary()
                .bind(
                        new SymbolicName.F(Current.FN_CURRENT, 0),
                        new Expression[0],
                        null,
                        staticContext,
                        new ArrayList<>()));
        call.setRetainedStaticContext(staticContext.makeRetainedStaticContext());
        return call;
    }
}
