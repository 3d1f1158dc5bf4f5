package dev.platen.xml.saxon;

import dev.platen.diagnostics.StackFrame;
import dev.platen.xml.SiteUri;
import dev.platen.xml.saxon.DeclarationIndex.Declaration;
import java.util.ArrayList;
import java.util.List;
import net.sf.saxon.Controller;
import net.sf.saxon.expr.Component;
import net.sf.saxon.expr.ContextOriginator;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.UserFunctionCall;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.XPathContextMajor;
import net.sf.saxon.expr.instruct.ApplyNextMatchingTemplate;
import net.sf.saxon.expr.instruct.ApplyTemplates;
import net.sf.saxon.expr.instruct.CallTemplate;
import net.sf.saxon.expr.instruct.GlobalVariable;
import net.sf.saxon.expr.instruct.TemplateRule;
import net.sf.saxon.expr.instruct.UserFunction;
import net.sf.saxon.om.Item;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.trans.Mode;
import net.sf.saxon.trans.rules.BuiltInRuleSet;
import net.sf.saxon.trans.rules.Rule;
import org.jspecify.annotations.Nullable;

/**
 * Reads the templates and functions in progress from the dynamic contexts of a failure. Saxon discards the context of a
 * template that ends in a tail call; that template is recovered from the location of the call.
 */
final class TemplateStack {

    private static final int MAX_FRAMES = 20;

    /** Bounds the work for a deep recursion. */
    private static final int MAX_CALLS = 10_000;

    private final DeclarationIndex declarations;
    private final List<StackFrame> frames = new ArrayList<>();

    private TemplateStack(DeclarationIndex declarations) {
        this.declarations = declarations;
    }

    /** Returns the innermost frames of the failure at {@code location}. A recursion is one frame. */
    static List<StackFrame> readFrames(
            @Nullable Location location, @Nullable XPathContext failed, DeclarationIndex declarations) {
        TemplateStack stack = new TemplateStack(declarations);
        Location position = SaxonDiagnostics.toFileLocation(location);
        boolean runsBuiltInRule = false;
        XPathContextMajor call = findCall(failed);
        for (int count = 0; call != null && count < MAX_CALLS && stack.frames.size() < MAX_FRAMES; count++) {
            // While a built-in rule runs, its context still has the rule of the caller or of the previous item.
            stack.addCall(position, runsBuiltInRule ? null : findDeclaration(call));
            runsBuiltInRule = call.getOrigin() instanceof BuiltInRuleSet;
            position = call.getOrigin() instanceof Expression instruction
                    ? SaxonDiagnostics.toFileLocation(instruction.getLocation())
                    : null;
            call = findCall(call.getCaller());
        }
        stack.addCall(position, null);
        return stack.frames.subList(0, Math.min(stack.frames.size(), MAX_FRAMES));
    }

    /** Returns the context of the innermost call. Instructions such as {@code xsl:for-each} also create contexts. */
    static @Nullable XPathContextMajor findCall(@Nullable XPathContext innermost) {
        for (XPathContext context = innermost; context != null; context = context.getCaller()) {
            if (context instanceof XPathContextMajor major && isCall(major.getOrigin())) {
                return major;
            }
        }
        return null;
    }

    private static boolean isCall(@Nullable ContextOriginator origin) {
        return origin instanceof Controller
                || origin instanceof ApplyTemplates
                || origin instanceof ApplyNextMatchingTemplate
                || origin instanceof BuiltInRuleSet
                || origin instanceof CallTemplate
                || origin instanceof UserFunction
                || origin instanceof UserFunctionCall
                || origin instanceof GlobalVariable;
    }

    /** Returns the template, function or global variable that {@code call} evaluates. */
    static @Nullable Location findDeclaration(XPathContextMajor call) {
        if (call.getOrigin() instanceof GlobalVariable variable) {
            return variable;
        }
        Component component = call.getCurrentComponent();
        if (component != null && !(component.getActor() instanceof Mode)) {
            return component.getActor();
        }
        Rule rule = call.getCurrentTemplateRule();
        Item item = call.getContextItem();
        return rule != null
                        && item != null
                        && rule.getAction() instanceof TemplateRule template
                        && rule.getPattern().getItemType().matches(item)
                ? template
                : null;
    }

    /** {@code position} is outside {@code callee} after a tail call, or if Saxon has moved the expression. */
    private void addCall(@Nullable Location position, @Nullable Location callee) {
        Declaration current = position == null ? null : declarations.findEnclosing(position);
        if (position != null && current != null) {
            addFrame(current, position);
        }
        Declaration declared = callee == null ? null : declarations.findEnclosing(callee);
        boolean isListed = position != null
                && current != null
                && callee != null
                && position.getSystemId().equals(callee.getSystemId())
                && (current.equals(declared)
                        || (callee.getColumnNumber() <= 0 && current.line() == callee.getLineNumber()));
        if (callee != null && declared != null && !isListed) {
            addFrame(declared, callee);
        }
    }

    private void addFrame(Declaration declaration, Location position) {
        String file = SiteUri.toSitePath(position.getSystemId());
        if (file == null) {
            return;
        }
        StackFrame frame = new StackFrame(declaration.name(), file, position.getLineNumber(), 1);
        StackFrame last = frames.isEmpty() ? null : frames.get(frames.size() - 1);
        if (last != null && frame.equals(new StackFrame(last.name(), last.file(), last.line(), 1))) {
            frames.set(frames.size() - 1, new StackFrame(last.name(), file, last.line(), last.depth() + 1));
        } else {
            frames.add(frame);
        }
    }
}
