package dev.platen.xml.saxon.xslt1;

import dev.platen.xml.saxon.xpath1.XPath1TypeChecker;
import java.util.List;
import java.util.Set;
import net.sf.saxon.expr.AndExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.NegateExpression;
import net.sf.saxon.expr.OrExpression;
import net.sf.saxon.expr.parser.OperatorInfo;
import net.sf.saxon.expr.parser.OperatorSymbol;
import net.sf.saxon.expr.parser.TypeChecker;
import net.sf.saxon.expr.parser.XPathParser;
import net.sf.saxon.trans.XPathException;

/**
 * Parses the operators from {@code or} to {@code <} by the grammar of XPath 1.0: comparisons chain, and relational
 * operators bind more tightly than equality. Saxon has one parser class for expressions and one for patterns; both
 * delegate to this.
 */
final class XPath1OperatorParser {

    /** The parts of Saxon's parser that are not public. */
    interface Parser {

        Expression parsePath() throws XPathException;

        /** Delegates the operators of at least {@code precedence} to Saxon. */
        Expression parseOperators(Expression left, int precedence) throws XPathException;
    }

    static final int COMPARISON = OperatorInfo.operatorPrecedence(OperatorSymbol.EQUALS);

    private static final List<Set<OperatorSymbol>> PRECEDENCE_LEVELS = List.of(
            Set.of(OperatorSymbol.OR),
            Set.of(OperatorSymbol.AND),
            Set.of(OperatorSymbol.EQUALS, OperatorSymbol.NE),
            Set.of(OperatorSymbol.LT, OperatorSymbol.LE, OperatorSymbol.GT, OperatorSymbol.GE));

    private final XPathParser saxonParser;
    private final Parser parser;
    private final TypeChecker typeChecker;

    XPath1OperatorParser(XPathParser saxonParser, Parser parser) {
        this.saxonParser = saxonParser;
        this.parser = parser;
        this.typeChecker = saxonParser.getStaticContext().getConfiguration().getTypeChecker(true);
    }

    Expression parseRemainder(Expression first) throws XPathException {
        return parseLevel(0, first);
    }

    private Expression parseLevel(int level, Expression first) throws XPathException {
        if (level == PRECEDENCE_LEVELS.size()) {
            Expression operand = parser.parseOperators(first, COMPARISON + 1);
            boolean laterComparison = OperatorInfo.operatorPrecedence(getOperator()) == COMPARISON
                    && PRECEDENCE_LEVELS.stream().noneMatch(operators -> operators.contains(getOperator()));
            return laterComparison ? parser.parseOperators(operand, COMPARISON) : operand;
        }
        Expression left = parseLevel(level + 1, first);
        while (PRECEDENCE_LEVELS.get(level).contains(getOperator())) {
            OperatorSymbol operator = getOperator();
            int offset = saxonParser.getTokenizer().currentTokenStartOffset;
            saxonParser.nextToken();
            Expression right = parseLevel(level + 1, parseUnary());
            left = switch (operator) {
                case OR -> new OrExpression(left, right);
                case AND -> new AndExpression(left, right);
                default -> typeChecker.makeGeneralComparison(left, operator, right);
            };
            saxonParser.setLocation(left, offset);
        }
        return left;
    }

    private Expression parseUnary() throws XPathException {
        if (getOperator() != OperatorSymbol.MINUS) {
            return parser.parsePath();
        }
        saxonParser.nextToken();
        return new NegateExpression(XPath1TypeChecker.toNumber(parseUnary()));
    }

    private OperatorSymbol getOperator() {
        return saxonParser.getTokenizer().currentToken.getOperatorSymbol();
    }
}
