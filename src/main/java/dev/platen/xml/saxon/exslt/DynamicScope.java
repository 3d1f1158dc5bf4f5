package dev.platen.xml.saxon.exslt;

import dev.platen.xml.saxon.optimizer.StylesheetOptimizer;
import dev.platen.xml.saxon.xpath1.CancellationCheckpoint;
import dev.platen.xml.saxon.xpath1.FunctionArguments;
import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.expr.StaticContextOverlay;
import net.sf.saxon.expr.XPathContextMajor;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.instruct.SlotManager;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.expr.parser.ExpressionVisitor;
import net.sf.saxon.expr.parser.Tokenizer;
import net.sf.saxon.om.StandardNames;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.style.ExpressionContext;
import net.sf.saxon.style.StyleElement;
import net.sf.saxon.style.XSLGeneralVariable;
import net.sf.saxon.style.XSLGlobalVariable;
import net.sf.saxon.style.XSLLocalParam;
import net.sf.saxon.style.XSLLocalVariable;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.iter.EmptyIterator;
import net.sf.saxon.tree.linked.NodeImpl;

/**
 * The scope of one call that evaluates a string as XPath: the call's own namespaces, functions and variables. The
 * variables, and {@code current()}, are hidden arguments of the call, each evaluated only if the string uses it.
 */
public final class DynamicScope extends StaticContextOverlay {

    private final Map<StructuredQName, Integer> variables;
    private final FunctionArguments arguments;

    DynamicScope(StaticContext staticContext, Map<StructuredQName, Integer> variables, FunctionArguments arguments) {
        super(staticContext);
        this.variables = variables;
        this.arguments = arguments;
    }

    /** The variables that an expression in this scope may refer to. */
    static Set<StructuredQName> findVariables(StaticContext staticContext) {
        if (staticContext instanceof DynamicScope outer) {
            return outer.variables.keySet();
        }
        Set<StructuredQName> names = new LinkedHashSet<>();
        StyleElement element = ExpressionContext.getXsltElement(staticContext);
        if (element == null) {
            return names;
        }
        element.getContainingPackage().getComponentIndex().keySet().stream()
                .filter(name -> name.getComponentKind() == StandardNames.XSL_VARIABLE)
                .forEach(name -> names.add(name.getComponentName()));
        for (NodeImpl node = element; node != null; node = node.getParent()) {
            if (node instanceof XSLGlobalVariable declaring) {
                names.remove(declaring.getVariableQName());
            }
            for (NodeImpl sibling = node.getPreviousSibling();
                    sibling != null;
                    sibling = sibling.getPreviousSibling()) {
                if (sibling instanceof XSLLocalVariable || sibling instanceof XSLLocalParam) {
                    names.add(((XSLGeneralVariable) sibling).getVariableQName());
                }
            }
        }
        return names;
    }

    @Override
    public Expression bindVariable(StructuredQName name) throws XPathException {
        Integer index = variables.get(name);
        if (index == null) {
            throw new XPathException("the variable $" + name.getDisplayName() + " is not declared");
        }
        return createArgumentExpression(index);
    }

    /** Creates the expression for {@code current()} in this scope. */
    public Expression createCurrentExpression() {
        return createArgumentExpression(arguments.getCount() - 1);
    }

    private Expression createArgumentExpression(int index) {
        return FunctionDefinition.ofAny("variable", 0, 0, unused -> arguments.getValue(index))
                .createCall();
    }

    /** As EXSLT specifies, a syntax error in {@code text} gives an empty node-set. Other errors are thrown. */
    PullEvaluator compile(String text) throws XPathException {
        Expression parsed;
        try {
            parsed = ExpressionTool.make(text, this, 0, Tokenizer.END_OF_INPUT, null);
        } catch (XPathException e) {
            if (e.isSyntaxError()) {
                return context -> EmptyIterator.INSTANCE;
            }
            throw e;
        }
        Expression checked = parsed.typeCheck(
                ExpressionVisitor.make(this), getConfiguration().getDefaultContextItemStaticInfo());
        CancellationCheckpoint.insertIntoLoops(checked);
        checked = StylesheetOptimizer.applyTreeOrder(checked);
        SlotManager slots = getConfiguration().makeSlotManager();
        ExpressionTool.allocateSlots(checked, 0, slots);
        PullEvaluator evaluator = checked.makeElaborator().elaborateForPull();
        return context -> {
            XPathContextMajor frame = context.newContext();
            frame.openStackFrame(slots);
            return evaluator.iterate(frame);
        };
    }
}
