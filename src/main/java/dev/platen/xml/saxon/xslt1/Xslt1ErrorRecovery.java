package dev.platen.xml.saxon.xslt1;

import static java.util.Objects.requireNonNullElse;

import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.sf.saxon.expr.AxisExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.NumberSequenceFormatter;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.instruct.NumberInstruction;
import net.sf.saxon.expr.number.AbstractNumberer;
import net.sf.saxon.expr.parser.RetainedStaticContext;
import net.sf.saxon.om.AxisInfo;
import net.sf.saxon.trace.TraceableComponent;
import net.sf.saxon.value.Int64Value;

/** Restores the XSLT 1.0 behaviour of the compiled instructions that later versions changed. */
public final class Xslt1ErrorRecovery {

    private static final FunctionDefinition ZERO_IF_NONE = FunctionDefinition.ofAny(
            "count", 1, 1, arguments -> requireNonNullElse(arguments.getFirstItem(0), Int64Value.ZERO));

    private static final Pattern NUMERAL = Pattern.compile("[\\p{L}\\p{N}]");

    private static final Pattern ROMAN_ABOVE_5000 = Pattern.compile("M{5}[MDCLXVI]+|m{5}[mdclxvi]+");

    /** Where {@code xsl:number} finds nothing to count, libxslt leaves out the punctuation too. */
    private static final FunctionDefinition NO_BARE_PUNCTUATION =
            FunctionDefinition.ofText("number", 1, 1, arguments -> {
                String formatted = arguments.getString(0);
                return NUMERAL.matcher(formatted).find() ? replaceLargeRomanNumerals(formatted) : "";
            });

    private Xslt1ErrorRecovery() {}

    /** libxslt writes digits above 5,000, and Saxon only from 10,000. */
    private static String replaceLargeRomanNumerals(String formatted) {
        if (!formatted.contains("MMMMM") && !formatted.contains("mmmmm")) {
            return formatted;
        }
        return ROMAN_ABOVE_5000
                .matcher(formatted)
                .replaceAll(numeral -> IntStream.range(5_001, 10_000)
                        .filter(number -> AbstractNumberer.toRoman(number).equalsIgnoreCase(numeral.group()))
                        .mapToObj(Integer::toString)
                        .findFirst()
                        .orElse(numeral.group()));
    }

    public static void insertInto(TraceableComponent component) {
        if (component.getBody() != null) {
            component.setBody(addRecovery(component.getBody()));
        }
    }

    private static Expression addRecovery(Expression expression) {
        // Checked first, before wrapping changes the operands' static types.
        boolean mayBeLate = LateAttributeRecovery.canOccur(expression) && isVersion1(expression);
        for (Operand operand : expression.operands()) {
            operand.setChildExpression(addRecovery(operand.getChildExpression()));
        }
        if (expression instanceof NumberInstruction number && isVersion1(number)) {
            if (number.getLevel() == NumberInstruction.ANY) {
                return ZERO_IF_NONE.createCall(number);
            }
            return number.getFrom() == null ? number : new NumberFromExpression(number);
        }
        if (expression instanceof NumberSequenceFormatter && isVersion1(expression)) {
            return NO_BARE_PUNCTUATION.createCall(expression);
        }
        if (expression instanceof AxisExpression step && step.getAxis() == AxisInfo.NAMESPACE && isVersion1(step)) {
            return NamespaceAxisReorderer.withXmlFirst(step);
        }
        return mayBeLate ? new LateAttributeRecovery(expression) : expression;
    }

    private static boolean isVersion1(Expression expression) {
        RetainedStaticContext scope = expression.getRetainedStaticContext();
        return scope != null && scope.isBackwardsCompatibility();
    }
}
