package dev.platen.xml.saxon.exslt;

import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import dev.platen.xml.saxon.xpath1.NamedFunctionLibrary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.trans.SymbolicName;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.Schema;
import org.jspecify.annotations.Nullable;

/** Finds EXSLT's functions by name. */
public final class ExsltFunctionLibrary implements NamedFunctionLibrary {

    static final String COMMON = "http://exslt.org/common";
    private static final String DYNAMIC = "http://exslt.org/dynamic";
    private static final String SAXON_6 = "http://icl.com/saxon";

    private final Map<StructuredQName, FunctionDefinition> functions = new HashMap<>();

    /** These compile an argument in the scope of the call. */
    private final Map<StructuredQName, DynamicFunctions.EvaluatingFunction> evaluatingFunctions = new HashMap<>();

    public ExsltFunctionLibrary() {
        registerFunctions(COMMON, List.of(CommonFunctions.NODE_SET, CommonFunctions.OBJECT_TYPE));
        registerFunctions("http://exslt.org/crypto", CryptoFunctions.ALL);
        registerFunctions("http://exslt.org/sets", SetFunctions.ALL);
        registerFunctions("http://exslt.org/math", MathFunctions.ALL);
        registerFunctions("http://exslt.org/strings", StringFunctions.ALL);
        registerFunctions("http://exslt.org/dates-and-times", DateFunctions.ALL);
        for (String vendor : List.of(
                "urn:schemas-microsoft-com:xslt",
                "http://xmlsoft.org/XSLT/namespace",
                "http://www.jclark.com/xt",
                SAXON_6)) {
            registerFunctions(vendor, List.of(CommonFunctions.NODE_SET));
        }
        functions.put(createQName("http://xml.apache.org/xalan", "nodeset"), CommonFunctions.NODE_SET);
        DynamicFunctions.ALL.forEach(
                function -> evaluatingFunctions.put(createQName(DYNAMIC, function.name()), function));
        evaluatingFunctions.put(createQName(SAXON_6, "evaluate"), DynamicFunctions.EVALUATE);
        // A stored expression is represented by its text.
        registerFunctions(
                SAXON_6, List.of(FunctionDefinition.ofText("expression", 1, 1, arguments -> arguments.getString(0))));
        evaluatingFunctions.put(createQName(SAXON_6, "eval"), DynamicFunctions.EVALUATE);
    }

    private void registerFunctions(String namespace, List<FunctionDefinition> definitions) {
        definitions.forEach(definition -> functions.put(createQName(namespace, definition.name()), definition));
    }

    private static StructuredQName createQName(String namespace, String local) {
        return NamespaceUri.of(namespace).qName(local);
    }

    @Override
    public boolean isAvailable(SymbolicName.F name, Schema schema, int languageLevel) {
        FunctionDefinition definition = functions.get(name.getComponentName());
        DynamicFunctions.EvaluatingFunction dynamic = evaluatingFunctions.get(name.getComponentName());
        return (definition != null && definition.acceptsArity(name.getArity()))
                || (dynamic != null && dynamic.arity() == name.getArity());
    }

    @Override
    public @Nullable Expression bind(
            SymbolicName.F name,
            Expression[] arguments,
            Map<StructuredQName, Integer> keywords,
            StaticContext staticContext,
            List<String> reasons)
            throws XPathException {
        FunctionDefinition definition = functions.get(name.getComponentName());
        if (definition != null && definition.acceptsArity(arguments.length)) {
            // As a constant, math:random() would be lifted out of loops.
            return arguments.length == 0
                    ? definition.createFocusDependentCall(List.of())
                    : CommonFunctions.createCall(definition, arguments);
        }
        DynamicFunctions.EvaluatingFunction dynamic = evaluatingFunctions.get(name.getComponentName());
        if (dynamic != null && dynamic.arity() == arguments.length) {
            return dynamic.createCall(arguments, staticContext);
        }
        if (definition != null || dynamic != null) {
            reasons.add("It takes a different number of arguments");
        }
        return null;
    }
}
