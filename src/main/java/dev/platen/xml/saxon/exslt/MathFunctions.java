package dev.platen.xml.saxon.exslt;

import dev.platen.xml.saxon.xpath1.FunctionArguments;
import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import dev.platen.xml.saxon.xpath1.TransformationState;
import dev.platen.xml.saxon.xpath1.XPath1NumberConverter;
import dev.platen.xml.saxon.xpath1.XPath1ValueConverter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import net.sf.saxon.om.NodeInfo;

/** EXSLT's {@code math} module. */
final class MathFunctions {

    static final List<FunctionDefinition> ALL = List.of(
            FunctionDefinition.ofNumber("min", 1, 1, arguments -> findExtreme(arguments.getNodes(0), Math::min)),
            FunctionDefinition.ofNumber("max", 1, 1, arguments -> findExtreme(arguments.getNodes(0), Math::max)),
            FunctionDefinition.ofNodes(
                    "lowest", 1, 1, arguments -> findNodesWithExtreme(arguments.getNodes(0), Math::min)),
            FunctionDefinition.ofNodes(
                    "highest", 1, 1, arguments -> findNodesWithExtreme(arguments.getNodes(0), Math::max)),
            FunctionDefinition.ofNumber(
                    "power", 2, 2, arguments -> computePower(arguments.getNumber(0), arguments.getNumber(1))),
            FunctionDefinition.ofNumber(
                    "atan2", 2, 2, arguments -> Math.atan2(arguments.getNumber(0), arguments.getNumber(1))),
            FunctionDefinition.ofNumber(
                    "constant", 2, 2, arguments -> getConstant(arguments.getString(0), arguments.getNumber(1))),
            FunctionDefinition.ofNumber("random", 0, 0, MathFunctions::generateRandom),
            defineUnaryFunction("abs", Math::abs),
            defineUnaryFunction("sqrt", Math::sqrt),
            defineUnaryFunction("log", Math::log),
            defineUnaryFunction("exp", Math::exp),
            defineUnaryFunction("sin", Math::sin),
            defineUnaryFunction("cos", Math::cos),
            defineUnaryFunction("tan", Math::tan),
            defineUnaryFunction("asin", Math::asin),
            defineUnaryFunction("acos", Math::acos),
            defineUnaryFunction("atan", Math::atan));

    /** The EXSLT specification has the spelling "SQRRT2". */
    private static final Map<String, Double> CONSTANTS = Map.of(
            "PI", Math.PI,
            "E", Math.E,
            "SQRRT2", Math.sqrt(2),
            "LN2", Math.log(2),
            "LN10", Math.log(10),
            "LOG2E", 1 / Math.log(2),
            "SQRT1_2", Math.sqrt(0.5));

    private MathFunctions() {}

    private static FunctionDefinition defineUnaryFunction(String name, DoubleUnaryOperator function) {
        return FunctionDefinition.ofNumber(name, 1, 1, arguments -> function.applyAsDouble(arguments.getNumber(0)));
    }

    private static double findExtreme(List<NodeInfo> nodes, DoubleBinaryOperator selector) {
        return nodes.stream()
                .mapToDouble(XPath1ValueConverter::toNumber)
                .reduce(selector)
                .orElse(Double.NaN);
    }

    private static List<NodeInfo> findNodesWithExtreme(List<NodeInfo> nodes, DoubleBinaryOperator selector) {
        double extreme = findExtreme(nodes, selector);
        return nodes.stream()
                .filter(node -> XPath1ValueConverter.toNumber(node) == extreme)
                .toList();
    }

    private static double computePower(double base, double exponent) {
        return Double.isNaN(base) ? base : Math.pow(base, exponent);
    }

    /** {@code precision} counts characters, including the decimal point. */
    private static double getConstant(String name, double precision) {
        Double value = CONSTANTS.get(name);
        if (value == null || Double.isNaN(precision)) {
            return Double.NaN;
        }
        String digits = value.toString();
        return XPath1NumberConverter.parse(digits.substring(
                0, (int) Math.max(0, Math.min(precision, digits.length()))));
    }

    private static double generateRandom(FunctionArguments arguments) {
        if (arguments.getContext().getController() instanceof TransformationState state) {
            state.markUnrepeatable();
        }
        return ThreadLocalRandom.current().nextDouble();
    }
}
