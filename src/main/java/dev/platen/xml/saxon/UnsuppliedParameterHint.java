package dev.platen.xml.saxon;

import dev.platen.diagnostics.NameSuggester;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import net.sf.saxon.expr.Binding;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.StringLiteral;
import net.sf.saxon.expr.VariableReference;
import net.sf.saxon.expr.XPathContextMajor;
import net.sf.saxon.expr.instruct.GlobalParam;
import net.sf.saxon.expr.instruct.GlobalParameterSet;
import net.sf.saxon.expr.instruct.LocalParam;
import net.sf.saxon.expr.instruct.ParameterSet;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.trace.TraceableComponent;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/**
 * Explains an error caused by an {@code xsl:param} that received no value, usually because its name is misspelt. XSLT
 * gives it an empty string, so Saxon reports only a wrong type or value.
 *
 * @param supplied the global parameters that received a value
 * @param availableNames the names of the global parameters that the page can supply
 */
record UnsuppliedParameterHint(
        CompiledStylesheet stylesheet, GlobalParameterSet supplied, Collection<String> availableNames) {

    /** Returns a suffix for the message of {@code failure}, or "" if no such parameter is a likely cause. */
    String formatHint(XPathException failure) {
        String message = String.valueOf(failure.getMessage());
        if (!message.contains("\"\"") && !message.contains("xs:string") && !message.contains("zero-length")) {
            return "";
        }
        XPathContextMajor call = TemplateStack.findCall(failure.getXPathContext());
        Location location = SaxonDiagnostics.toFileLocation(failure.getLocator());
        List<VariableReference> references = new ArrayList<>();
        if (call != null && TemplateStack.findDeclaration(call) instanceof TraceableComponent component) {
            collectReferences(component.getBody(), references);
        }
        for (VariableReference reference : references) {
            if (location != null && reference.getLocation().getLineNumber() == location.getLineNumber()) {
                String hint = formatHint(reference.getBinding(), Objects.requireNonNull(call));
                if (!hint.isEmpty()) {
                    return hint;
                }
            }
        }
        // The value may have reached the failed expression through a variable or an argument.
        return Stream.concat(
                        references.stream().map(VariableReference::getBinding),
                        stylesheet.executable().getGlobalParameters().values().stream())
                .filter(binding ->
                        binding != null && !suggestName(binding, call).isEmpty())
                .map(binding -> formatHint(binding, call))
                .filter(hint -> !hint.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static void collectReferences(@Nullable Expression expression, List<VariableReference> references) {
        if (expression instanceof VariableReference reference) {
            references.add(reference);
        } else if (expression != null) {
            expression.operands().forEach(operand -> collectReferences(operand.getChildExpression(), references));
        }
    }

    private String formatHint(@Nullable Binding binding, @Nullable XPathContextMajor call) {
        String cause;
        if (binding instanceof GlobalParam global
                && isEmptyString(global.getBody())
                && supplied.get(global.getVariableQName()) == null) {
            cause = availableNames.contains(global.getVariableQName().getDisplayName())
                    ? "this request has no value for it; give the parameter a default"
                    : "the page has no parameter or data of that name";
        } else if (binding instanceof LocalParam local
                && isEmptyString(local.getSelectExpression())
                && !listPassedNames(local, call)
                        .contains(local.getVariableQName().getDisplayName())) {
            cause = "the caller passes no " + (local.isTunnelParam() ? "tunnel " : "") + "xsl:with-param of that name";
        } else {
            return "";
        }
        return ". The xsl:param $" + binding.getVariableQName().getDisplayName() + " is an empty string, because "
                + cause + suggestName(binding, call);
    }

    private String suggestName(Binding binding, @Nullable XPathContextMajor call) {
        String name = binding.getVariableQName().getDisplayName();
        Collection<String> names = binding instanceof LocalParam local ? listPassedNames(local, call) : availableNames;
        return names.contains(name) ? "" : NameSuggester.suggest(name, names);
    }

    private static List<String> listPassedNames(LocalParam parameter, @Nullable XPathContextMajor call) {
        ParameterSet passed = call == null
                ? null
                : parameter.isTunnelParam() ? call.getTunnelParameters() : call.getLocalParameters();
        return passed == null
                ? List.of()
                : Arrays.stream(passed.getParameterNames())
                        .filter(Objects::nonNull)
                        .map(StructuredQName::getDisplayName)
                        .toList();
    }

    private static boolean isEmptyString(@Nullable Expression defaultValue) {
        return defaultValue instanceof StringLiteral literal
                && literal.stringify().isEmpty();
    }
}
