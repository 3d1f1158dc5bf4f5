package dev.platen.testrunner;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.xml.saxon.ValueFormatter;
import dev.platen.xml.saxon.XmlEngine;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.saxon.s9api.Axis;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.UnprefixedElementMatchingPolicy;
import net.sf.saxon.s9api.XPathCompiler;
import net.sf.saxon.s9api.XPathSelector;
import net.sf.saxon.s9api.XdmItem;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** The {@code select} attribute of an {@code <expect>}, whose effective boolean value must be true. */
record XPathAssertion(String expression, XPathCompiler compiler) {

    private static final int MAX_VALUE_LENGTH = 300;

    private static final Pattern COMPARISON_OPERATOR =
            Pattern.compile("!=|<=|>=|(?<!:)=(?![>!])|<|(?<![=!])>|\\s(?:eq|ne|lt|le|gt|ge)\\s");

    /** Matches up to the first argument of a function that tests a string or a sequence. */
    private static final Pattern PREDICATE_CALL =
            Pattern.compile("(?:not|empty|contains|starts-with|ends-with|matches|deep-equal)\\s*\\(");

    private static final Pattern ARGUMENT_END = Pattern.compile("[,)]");

    /** Returns null if {@code expect} has no {@code select}, or after reporting an invalid one. */
    static @Nullable XPathAssertion compile(DefinitionElement expect, XmlEngine engine) {
        String expression = expect.getAttribute("select");
        if (expression == null) {
            return null;
        }
        XPathCompiler compiler = engine.getProcessor().newXPathCompiler();
        compiler.setUnprefixedElementMatchingPolicy(UnprefixedElementMatchingPolicy.ANY_NAMESPACE);
        expect.getNode().axisIterator(Axis.NAMESPACE).forEachRemaining(namespace -> {
            if (namespace.getNodeName() != null) {
                compiler.declareNamespace(namespace.getNodeName().getLocalName(), namespace.getStringValue());
            }
        });
        try {
            compiler.compile(expression);
            return new XPathAssertion(expression, compiler);
        } catch (SaxonApiException e) {
            expect.report("select is not a valid XPath: " + e.getMessage());
            return null;
        }
    }

    /** Returns null if the assertion holds for {@code response}. */
    @Nullable
    String findFailure(PageResponse response, XmlEngine engine) {
        try {
            XdmItem content = response.parseBody(engine);
            return createSelector(expression, content).effectiveBooleanValue()
                    ? null
                    : expression + " is false" + describeOperand(content, new ValueFormatter(engine.getProcessor()));
        } catch (SaxonApiException | DiagnosticException e) {
            return expression + " cannot be evaluated: " + e.getMessage();
        }
    }

    private XPathSelector createSelector(String xpath, XdmItem content) throws SaxonApiException {
        XPathSelector selector = compiler.compile(xpath).load();
        selector.setContextItem(content);
        return selector;
    }

    /**
     * Describes the actual value: the left operand of a comparison, or the first argument of a predicate function. That
     * is the shortest prefix, up to a delimiter, which is an expression by itself.
     */
    private String describeOperand(XdmItem content, ValueFormatter formatter) {
        Matcher call = PREDICATE_CALL.matcher(expression);
        int start = call.lookingAt() ? call.end() : 0;
        Matcher delimiter = (start == 0 ? COMPARISON_OPERATOR : ARGUMENT_END)
                .matcher(expression)
                .region(start, expression.length());
        while (delimiter.find()) {
            String operand = expression.substring(start, delimiter.start()).strip();
            try {
                String value =
                        formatter.formatValue(createSelector(operand, content).evaluate());
                return "; " + operand + " is " + StringUtils.truncate(value.replaceAll("\\R", " "), MAX_VALUE_LENGTH);
            } catch (SaxonApiException insideOperand) {
                // The delimiter belongs to a predicate, an argument list or a string.
            }
        }
        return "";
    }
}
