package dev.platen.xml.saxon.xpath1;

import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.functions.FunctionLibrary;
import net.sf.saxon.om.FunctionItem;
import net.sf.saxon.trans.SymbolicName;
import org.jspecify.annotations.Nullable;

/** Functions that are only ever called by name, as all are in XPath 1.0. */
public interface NamedFunctionLibrary extends FunctionLibrary {

    @Override
    default FunctionLibrary copy() {
        return this;
    }

    @Override
    default @Nullable FunctionItem getFunctionItem(SymbolicName.F name, StaticContext staticContext) {
        return null;
    }
}
