package dev.platen.xml.saxon.xslt1;

import dev.platen.xml.saxon.exslt.ExsltFunctionLibrary;
import dev.platen.xml.saxon.optimizer.EvaluateParser;
import dev.platen.xml.saxon.xpath1.XPath1TypeChecker;
import net.sf.saxon.Configuration;
import net.sf.saxon.PreparedStylesheet;
import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.expr.parser.TypeChecker;
import net.sf.saxon.expr.parser.XPathParser;
import net.sf.saxon.functions.FunctionLibraryList;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.sxpath.IndependentContext;
import net.sf.saxon.trans.XPathException;

/** A Saxon configuration with EXSLT, whose backwards-compatible mode follows XSLT 1.0. */
public class Xslt1Configuration extends Configuration {

    private final XPath1TypeChecker typeChecker = new XPath1TypeChecker();
    private final ExsltFunctionLibrary exslt = new ExsltFunctionLibrary();

    /** Allocates the names of the raw text markers now, before the name pool can reach its limit. */
    public Xslt1Configuration() {
        getNamePool().allocateFingerprint(NamespaceUri.NULL, DisableOutputEscapingFilter.START);
        getNamePool().allocateFingerprint(NamespaceUri.NULL, DisableOutputEscapingFilter.END);
    }

    @Override
    public TypeChecker getTypeChecker(boolean backwardsCompatible) {
        return backwardsCompatible ? typeChecker : super.getTypeChecker(false);
    }

    @Override
    public XPathParser newExpressionParser(String language, boolean updating, StaticContext scope)
            throws XPathException {
        if (scope instanceof IndependentContext evaluate && evaluate.getExecutable() instanceof PreparedStylesheet) {
            return new EvaluateParser(scope);
        }
        if (!scope.isInBackwardsCompatibleMode()) {
            return super.newExpressionParser(language, updating, scope);
        }
        return language.equals("PATTERN") ? new Xslt1PatternParser(scope) : new Xslt1ExpressionParser(scope);
    }

    /** In XSLT 1.0 code these functions take precedence over Saxon's. In later versions EXSLT is searched last. */
    @Override
    public void addExtensionBinders(FunctionLibraryList libraries) {
        libraries.getLibraryList().add(0, new Xslt1Functions(exslt));
        libraries.addFunctionLibrary(exslt);
    }
}
