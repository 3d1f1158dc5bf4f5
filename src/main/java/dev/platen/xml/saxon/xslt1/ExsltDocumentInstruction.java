package dev.platen.xml.saxon.xslt1;

import static java.util.Objects.requireNonNullElse;

import dev.platen.xml.saxon.output.StandardSerializer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import net.sf.saxon.event.ComplexContentOutputter;
import net.sf.saxon.event.Receiver;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.OperandRole;
import net.sf.saxon.expr.StaticProperty;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.PushElaborator;
import net.sf.saxon.expr.elab.PushEvaluator;
import net.sf.saxon.expr.elab.StringEvaluator;
import net.sf.saxon.expr.instruct.Instruction;
import net.sf.saxon.expr.instruct.ResultDocument;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.expr.parser.RebindingMap;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.serialize.SerializationProperties;
import net.sf.saxon.trace.ExpressionPresenter;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.trans.XsltController;

/**
 * The compiled {@link ExsltDocumentElement}. Unlike {@code xsl:result-document}, it may run inside a variable, inherits
 * nothing from {@code xsl:output}, resolves {@code href} against the enclosing result, and may replace an earlier result.
 */
final class ExsltDocumentInstruction extends Instruction {

    private final Map<String, Operand> attributes = new LinkedHashMap<>();
    private final Operand content;
    private final Operand fallback;

    /** {@code fallback} runs in a transformation that takes no secondary results. */
    ExsltDocumentInstruction(Map<String, Expression> attributeValues, Expression content, Expression fallback) {
        attributeValues.forEach(
                (name, value) -> attributes.put(name, new Operand(this, value, OperandRole.SINGLE_ATOMIC)));
        this.content = new Operand(this, content, OperandRole.SAME_FOCUS_ACTION);
        this.fallback = new Operand(this, fallback, OperandRole.SAME_FOCUS_ACTION);
    }

    @Override
    public Iterable<Operand> operands() {
        List<Operand> operands = new ArrayList<>(attributes.values());
        operands.add(content);
        operands.add(fallback);
        return operands;
    }

    @Override
    public int getIntrinsicDependencies() {
        return StaticProperty.HAS_SIDE_EFFECTS;
    }

    @Override
    public boolean mayCreateNewNodes() {
        return true;
    }

    @Override
    public Expression copy(RebindingMap rebindings) {
        Map<String, Expression> values = new LinkedHashMap<>();
        attributes.forEach(
                (name, value) -> values.put(name, value.getChildExpression().copy(rebindings)));
        Expression copy = new ExsltDocumentInstruction(
                values,
                content.getChildExpression().copy(rebindings),
                fallback.getChildExpression().copy(rebindings));
        ExpressionTool.copyLocationInfo(this, copy);
        return copy;
    }

    @Override
    public void export(ExpressionPresenter out) throws XPathException {
        out.startElement("exsltDocument", this);
        content.getChildExpression().export(out);
        out.endElement();
    }

    @Override
    public Elaborator getElaborator() {
        return new PushElaborator() {
            @Override
            public PushEvaluator elaborateForPush() {
                Map<String, StringEvaluator> values = new LinkedHashMap<>();
                attributes.forEach((name, value) -> values.put(
                        name, value.getChildExpression().makeElaborator().elaborateForString(true)));
                PushEvaluator writeContent =
                        content.getChildExpression().makeElaborator().elaborateForPush();
                PushEvaluator writeFallback =
                        fallback.getChildExpression().makeElaborator().elaborateForPush();
                return (output, context) -> {
                    if (!ResultDocumentSupport.isAvailable(context.getController())) {
                        return writeFallback.processLeavingTail(output, context);
                    }
                    try {
                        writeResult(openResult(values, context), writeContent, context);
                    } catch (XPathException e) {
                        throw e.maybeWithLocation(getLocation());
                    }
                    return null;
                };
            }
        };
    }

    private Receiver openResult(Map<String, StringEvaluator> values, XPathContext context) throws XPathException {
        String href = "";
        Properties properties = new Properties();
        for (Map.Entry<String, StringEvaluator> attribute : values.entrySet()) {
            String value = attribute.getValue().eval(context).strip();
            if (attribute.getKey().equals("href")) {
                href = value;
            } else if (!value.isEmpty()) {
                ResultDocument.setSerializationProperty(
                        properties,
                        NamespaceUri.NULL,
                        attribute.getKey(),
                        value,
                        getRetainedStaticContext(),
                        false,
                        context.getConfiguration());
            }
        }
        Xslt1OutputProperties.adjustProperties(properties, true, false);
        properties.setProperty(StandardSerializer.OMIT_DEFAULT_DOCTYPE, "yes");
        XsltController controller = (XsltController) context.getController();
        return controller
                .getResultDocumentResolver()
                .resolve(
                        context,
                        href,
                        requireNonNullElse(context.getCurrentOutputUri(), controller.getBaseOutputURI()),
                        new SerializationProperties(properties));
    }

    private static void writeResult(Receiver result, PushEvaluator writeContent, XPathContext context)
            throws XPathException {
        XPathContext resultContext = context.newMinorContext();
        resultContext.setCurrentOutputUri(result.getSystemId());
        ComplexContentOutputter out = new ComplexContentOutputter(result);
        out.open();
        dispatchTailCall(writeContent.processLeavingTail(out, resultContext));
        out.close();
    }
}
