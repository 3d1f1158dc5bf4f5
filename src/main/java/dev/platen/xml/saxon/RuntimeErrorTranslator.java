package dev.platen.xml.saxon;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.instruct.GlobalParameterSet;
import net.sf.saxon.expr.instruct.TerminationException;
import net.sf.saxon.functions.Error.UserDefinedXPathException;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.trans.XPathException;

/**
 * Converts a stylesheet's dynamic error to a diagnostic with its input and its stack. All of the work happens after the
 * failure, so a render that succeeds pays nothing.
 *
 * @param source the principal input of the stylesheet
 * @param parameters the global parameters that were supplied
 */
record RuntimeErrorTranslator(
        Transformation transformation, CompiledStylesheet stylesheet, NodeInfo source, GlobalParameterSet parameters) {

    /** Saxon gives the argument the stylesheet's URI, so its message places the argument's line in the stylesheet. */
    private static final Pattern XML_ARGUMENT_ERROR = Pattern.compile(
            "(?s)First argument to (parse-xml(?:-fragment)?\\(\\)) .*?lineNumber: (\\d+); columnNumber: (\\d+); (.*)");

    private static final Pattern JSON_ARGUMENT_ERROR = Pattern.compile("(?s)Invalid JSON input on line (\\d+): (.*)");

    DiagnosticException translateError(XPathException failure, String message) {
        XPathContext context = failure.getXPathContext();
        Diagnostic diagnostic = SaxonDiagnostics.atLocation(
                        failure.getLocator(), stylesheet.path(), clarifyMessage(failure, message))
                .withTrace(
                        new InputLocator(transformation, source, parameters).locateInput(context, message),
                        TemplateStack.readFrames(failure.getLocator(), context, stylesheet.declarations()));
        return isRaisedByStylesheet(failure)
                ? new RaisedErrorException(diagnostic)
                : new DiagnosticException(diagnostic);
    }

    private String clarifyMessage(XPathException failure, String message) {
        if (isRaisedByStylesheet(failure)) {
            return message;
        }
        Matcher xml = XML_ARGUMENT_ERROR.matcher(message);
        if (xml.matches()) {
            String cause = xml.group(4);
            // For parse-xml(), Saxon repeats the parser's message.
            String firstHalf = cause.substring(0, cause.length() / 2);
            return "the text passed to %s is not well-formed XML at its line %s, column %s: \"%s\". Correct the data, or handle the error with xsl:try"
                    .formatted(
                            xml.group(1),
                            xml.group(2),
                            xml.group(3),
                            cause.equals(firstHalf + firstHalf) ? firstHalf : cause);
        }
        Matcher json = JSON_ARGUMENT_ERROR.matcher(message);
        if (json.matches()) {
            return "the text to parse is not valid JSON at its line %s: \"%s\". Correct the data, or handle the error with xsl:try"
                    .formatted(json.group(1), json.group(2));
        }
        return message
                + new UnsuppliedParameterHint(stylesheet, parameters, transformation.getParameterNames())
                        .formatHint(failure);
    }

    private static boolean isRaisedByStylesheet(XPathException failure) {
        return failure instanceof TerminationException || failure instanceof UserDefinedXPathException;
    }
}
