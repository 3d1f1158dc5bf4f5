package dev.platen.xml.saxon.xslt1;

import dev.platen.xml.saxon.xpath1.CurrentNode;
import dev.platen.xml.saxon.xpath1.FunctionArguments;
import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import net.sf.saxon.event.ComplexContentOutputter;
import net.sf.saxon.event.Outputter;
import net.sf.saxon.event.SequenceCollector;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.expr.XPathContextMajor;
import net.sf.saxon.expr.instruct.NamedTemplate;
import net.sf.saxon.expr.instruct.ParameterSet;
import net.sf.saxon.ma.arrays.ArrayItem;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.style.ExpressionContext;
import net.sf.saxon.style.StyleElement;
import net.sf.saxon.style.XSLCopy;
import net.sf.saxon.style.XSLFunction;
import net.sf.saxon.style.XSLLocalParam;
import net.sf.saxon.style.XSLSortOrMergeKey;
import net.sf.saxon.style.XSLTemplate;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.linked.NodeImpl;
import net.sf.saxon.type.Type;
import net.sf.saxon.value.EmptySequence;
import net.sf.saxon.value.StringValue;
import net.sf.saxon.value.Whitespace;
import org.jspecify.annotations.Nullable;

/**
 * Calls the functions that EXSLT's {@code func:function} declares. {@link Xslt1CompatibilityFilter} has rewritten each
 * as a named template, which unlike {@code xsl:function} inherits the caller's context and has optional parameters.
 */
final class ExsltUserFunctions {

    static final String NAMESPACE = "http://exslt.org/functions";

    /** The implicit first parameter of each function: the value of {@code current()} at the call. */
    static final String CURRENT_PARAMETER = "func.current";

    /** The instructions that set the current item for their content. */
    private static final Set<String> FOCUS_INSTRUCTIONS =
            Set.of("for-each", "for-each-group", "iterate", "analyze-string", "merge", "source-document");

    private ExsltUserFunctions() {}

    /** A template may have the same name as a function. */
    static String getTemplateName(String function) {
        return function.strip() + ".function";
    }

    static @Nullable NamedTemplate findTemplate(StructuredQName function, StaticContext scope) {
        StyleElement element = ExpressionContext.getXsltElement(scope);
        return element == null
                ? null
                : element.getPrincipalStylesheetModule()
                        .getNamedTemplate(function.getNamespaceUri().qName(getTemplateName(function.getLocalPart())));
    }

    /** Null if the stylesheet declares no such function. */
    static @Nullable Expression createCall(StructuredQName function, Expression[] arguments, StaticContext scope)
            throws XPathException {
        NamedTemplate template = findTemplate(function, scope);
        if (template == null) {
            return null;
        }
        List<Expression> operands = new ArrayList<>();
        operands.add(
                findFocusOwner(scope) instanceof XSLFunction
                        ? Literal.makeEmptySequence()
                        : CurrentNode.bindCall(scope));
        operands.addAll(List.of(arguments));
        return FunctionDefinition.ofAny(
                        function.getDisplayName(),
                        1,
                        operands.size(),
                        callArguments -> invokeTemplate(template, callArguments))
                .createFocusDependentCall(operands);
    }

    /** A reference to the caller's current node, or null if {@code scope} is not governed by a function call. */
    static @Nullable Expression bindCurrent(StaticContext scope) throws XPathException {
        return findFocusOwner(scope) instanceof XSLTemplate template
                        && template.getFirstChild() instanceof XSLLocalParam first
                        && CURRENT_PARAMETER.equals(first.getAttributeValue("name"))
                ? scope.bindVariable(NamespaceUri.NULL.qName(CURRENT_PARAMETER))
                : null;
    }

    /** The innermost instruction or declaration that determines the current item in {@code scope}. */
    private static @Nullable StyleElement findFocusOwner(StaticContext scope) {
        if (!(scope instanceof ExpressionContext attribute)) {
            return null;
        }
        StyleElement element = attribute.getStyleElement();
        StructuredQName attributeName = attribute.getAttributeName();
        // An instruction's own select is evaluated with the outer focus.
        boolean isSelect = attributeName != null && attributeName.getLocalPart().equals("select");
        NodeImpl node = isSelect && !(element instanceof XSLSortOrMergeKey) ? element.getParent() : element;
        for (; node instanceof StyleElement ancestor; node = node.getParent()) {
            if (setsFocus(ancestor)) {
                return ancestor;
            }
        }
        return null;
    }

    private static boolean setsFocus(StyleElement element) {
        return element instanceof XSLTemplate
                || element instanceof XSLFunction
                || element instanceof XSLSortOrMergeKey
                || (element instanceof XSLCopy && element.getAttributeValue("select") != null)
                || (element.getNamespaceUri().equals(NamespaceUri.XSLT)
                        && FOCUS_INSTRUCTIONS.contains(element.getLocalPart()));
    }

    /** A template that an {@code xsl:function} calls has no current item, which is no error for its function calls. */
    private static GroundedValue evaluateCurrent(FunctionArguments arguments) throws XPathException {
        try {
            return arguments.getValue(0);
        } catch (XPathException e) {
            if (e.hasErrorCode("XPDY0002", "XTDE1360")) {
                return EmptySequence.INSTANCE;
            }
            throw e;
        }
    }

    private static Sequence invokeTemplate(NamedTemplate template, FunctionArguments callArguments)
            throws XPathException {
        List<NamedTemplate.LocalParamInfo> declared = template.getLocalParamDetails();
        if (callArguments.getCount() > declared.size()) {
            throw callArguments.createException("has more arguments than parameters");
        }
        ParameterSet parameters = new ParameterSet(callArguments.getCount());
        for (int i = 0; i < callArguments.getCount(); i++) {
            parameters.put(
                    declared.get(i).name, i == 0 ? evaluateCurrent(callArguments) : callArguments.getValue(i), false);
        }
        XPathContextMajor frame = callArguments.getContext().newContext();
        frame.setCurrentComponent(template.getDeclaringComponent());
        frame.openStackFrame(template.getStackFrameMap());
        frame.setLocalParameters(parameters);
        SequenceCollector results = new SequenceCollector(frame.getController().makePipelineConfiguration());
        Outputter output = new ComplexContentOutputter(results);
        output.open();
        Expression.dispatchTailCall(template.expand(output, frame));
        output.close();
        List<Item> items = results.getList().stream()
                .filter(item -> !(item instanceof NodeInfo node
                        && node.getNodeKind() == Type.TEXT
                        && Whitespace.isAllWhite(node.getUnicodeStringValue())))
                .toList();
        if (items.isEmpty()) {
            return StringValue.EMPTY_STRING;
        }
        if (items.size() == 1 && items.get(0) instanceof ArrayItem result) {
            return result.get(0);
        }
        throw callArguments.createException("must execute exactly one func:result, and write nothing outside it");
    }
}
