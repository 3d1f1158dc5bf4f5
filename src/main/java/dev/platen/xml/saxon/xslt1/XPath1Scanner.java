package dev.platen.xml.saxon.xslt1;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tokenizes an expression by the rules of XPath 1.0, to find its function calls and any syntax of later versions. */
final class XPath1Scanner {

    /** {@code invalidToken} is the first token that XPath 1.0 does not allow at its position, or null. */
    record Result(List<String> functionNames, @Nullable String invalidToken) {}

    private static final String NAME = "[\\p{L}_][\\p{L}\\p{M}\\p{N}_.\\-·]*+";

    private static final Pattern TOKEN = Pattern.compile("(?<literal>\"[^\"]*+\"|'[^']*+'"
            + "|(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?|\\$" + NAME + "(?::" + NAME + ")?|\\.\\.?)"
            + "|(?<name>" + NAME + "(?::(?:\\*|" + NAME + "))?)|::|//|[!<>]=|\\S");

    private static final Pattern VALUE_TEMPLATE_PART =
            Pattern.compile("\\{\\{|\\{((?:\"[^\"]*+\"|'[^']*+'|[^}\"'])*+)}");

    private static final Set<String> NODE_TYPES = Set.of("node", "text", "comment", "processing-instruction");
    private static final Set<String> OPERATORS =
            Set.of("and", "or", "div", "mod", "*", "+", "-", "=", "!=", "<", "<=", ">", ">=", "|", "/", "//", "::");
    private static final Set<String> STEP_PREFIXES = Set.of("/", "//", "::", "@");

    private final List<String> functionNames = new ArrayList<>();

    /** For each open bracket, whether it starts an argument list. */
    private final Deque<Boolean> openBrackets = new ArrayDeque<>();

    private boolean afterOperand;
    private boolean afterName;
    private boolean nameIsStep;
    private String previous = "";

    private XPath1Scanner() {}

    static Result scan(String expression) {
        XPath1Scanner scanner = new XPath1Scanner();
        for (Matcher token = TOKEN.matcher(expression); token.find(); ) {
            boolean isName = token.group("name") != null && !scanner.afterOperand;
            if (!scanner.acceptToken(token.group(), isName, token.group("literal") != null)) {
                return new Result(scanner.functionNames, token.group());
            }
            scanner.nameIsStep = STEP_PREFIXES.contains(scanner.previous);
            scanner.afterName = isName;
            scanner.previous = token.group();
        }
        return new Result(scanner.functionNames, null);
    }

    /** Returns the expressions between the braces of an attribute value template. */
    static List<String> listExpressions(String valueTemplate) {
        return VALUE_TEMPLATE_PART
                .matcher(valueTemplate)
                .results()
                .filter(part -> part.group(1) != null)
                .map(part -> part.group(1))
                .toList();
    }

    private boolean acceptToken(String token, boolean isName, boolean isLiteral) {
        boolean followsOperand = afterOperand;
        afterOperand = isName || isLiteral || token.equals(")") || token.equals("]");
        if (isName || isLiteral) {
            return !followsOperand && (isName || token.startsWith(".") || !STEP_PREFIXES.contains(previous));
        }
        return switch (token) {
            case "(" -> acceptParenthesis(followsOperand);
            case "[" -> {
                openBrackets.push(false);
                yield followsOperand;
            }
            case ")", "]" -> Boolean.TRUE.equals(openBrackets.poll()) || followsOperand || previous.equals("/");
            case "," -> Boolean.TRUE.equals(openBrackets.peek());
            case "*" -> {
                afterOperand = !followsOperand;
                yield true;
            }
            case "@" -> !followsOperand;
            case "-", "/", "//" -> true;
            default -> {
                // libxml2 reads "div2" after an operand as an operator and a number.
                afterOperand = token.matches("(?:and|or|div|mod)[\\d.-].*");
                yield afterOperand || (OPERATORS.contains(token) && (followsOperand || previous.equals("/")));
            }
        };
    }

    private boolean acceptParenthesis(boolean followsOperand) {
        openBrackets.push(afterName);
        if (!afterName) {
            return !followsOperand && !STEP_PREFIXES.contains(previous);
        }
        if (NODE_TYPES.contains(previous)) {
            return true;
        }
        functionNames.add(previous);
        return !nameIsStep;
    }
}
