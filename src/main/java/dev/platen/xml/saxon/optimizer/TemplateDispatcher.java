package dev.platen.xml.saxon.optimizer;

import net.sf.saxon.event.Outputter;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.XPathContextMajor;
import net.sf.saxon.expr.instruct.ParameterSet;
import net.sf.saxon.expr.instruct.TailCall;
import net.sf.saxon.expr.instruct.TemplateRule;
import net.sf.saxon.om.FocusTrackingIterator;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.trans.RecoveryPolicy;
import net.sf.saxon.trans.SimpleMode;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.trans.rules.BuiltInRuleSet;
import net.sf.saxon.trans.rules.BuiltInRules;
import net.sf.saxon.trans.rules.Rule;
import net.sf.saxon.trans.rules.TextOnlyCopyRuleSet;
import net.sf.saxon.tree.tiny.TinyParentNodeImpl;
import net.sf.saxon.tree.tiny.TinyTextImpl;
import net.sf.saxon.tree.tiny.TinyTextualElement.TinyTextualElementText;
import org.jspecify.annotations.Nullable;

/**
 * Applies the template rules of one mode through a {@link TemplateRuleCache}. It also replaces the mode's default
 * built-in rules, so that they use the cache for the children of an unmatched element.
 */
final class TemplateDispatcher implements BuiltInRuleSet {

    private static final BuiltInRuleSet TEXT_ONLY_COPY = TextOnlyCopyRuleSet.getInstance();

    private final TemplateRuleCache rules;

    private TemplateDispatcher(SimpleMode mode) {
        rules = new TemplateRuleCache(mode);
    }

    static void installIn(SimpleMode mode) {
        if (mode.getRecoveryPolicy() == RecoveryPolicy.RECOVER_WITH_WARNINGS) {
            // Warnings are discarded, so the search can end at the first matching rule.
            mode.setRecoveryPolicy(RecoveryPolicy.RECOVER_SILENTLY);
        }
        if (mode.getBuiltInRuleSet() instanceof TextOnlyCopyRuleSet && !mode.mustBeTyped && !mode.mustBeUntyped) {
            mode.setBuiltInRuleSet(new TemplateDispatcher(mode));
        }
    }

    /**
     * Processes {@code selection} in {@code context}, which is new and whose current mode is this one. Returns the tail
     * call of the last item's template, if there is one.
     */
    @Nullable
    TailCall applyTemplates(
            SequenceIterator selection,
            @Nullable ParameterSet parameters,
            @Nullable ParameterSet tunnelParameters,
            Outputter output,
            XPathContextMajor context,
            Location location)
            throws XPathException {
        FocusTrackingIterator items = new FocusTrackingIterator(selection);
        context.setCurrentIterator(items);
        context.setCurrentComponent(context.getCurrentMode());
        TemplateRule previousTemplate = null;
        for (Item item = items.next(); item != null; item = items.next()) {
            Rule rule = rules.findRule(item, context);
            if (rule == null) {
                process(item, parameters, tunnelParameters, output, context, location);
                continue;
            }
            TemplateRule template = (TemplateRule) rule.getAction();
            if (template != previousTemplate) {
                previousTemplate = template;
                context.openStackFrame(template.getStackFrameMap());
                context.setLocalParameters(parameters);
                context.setTunnelParameters(tunnelParameters);
                context.setCurrentMergeGroupIterator(null);
            }
            context.setCurrentTemplateRule(rule);
            TailCall tail = template.applyLeavingTail(output, context);
            if (tail != null && isAtLastItem(items)) {
                return tail;
            }
            Expression.dispatchTailCall(tail);
        }
        return null;
    }

    /** May be false at the last item, if only evaluating the next item can tell. */
    private static boolean isAtLastItem(FocusTrackingIterator items) {
        return items.supportsHasNext() && !items.hasNext();
    }

    @Override
    public void process(
            Item item,
            @Nullable ParameterSet parameters,
            @Nullable ParameterSet tunnelParameters,
            Outputter output,
            XPathContext caller,
            Location location)
            throws XPathException {
        if (item instanceof TinyTextImpl || item instanceof TinyTextualElementText) {
            output.characters(item.getUnicodeStringValue(), location, ReceiverOption.NONE);
        } else if (item instanceof TinyParentNodeImpl parent) {
            XPathContextMajor context = caller.newContext();
            context.setOrigin(this);
            Expression.dispatchTailCall(applyTemplates(
                    parent.iterateChildAxis(null), parameters, tunnelParameters, output, context, location));
        } else {
            TEXT_ONLY_COPY.process(item, parameters, tunnelParameters, output, caller, location);
        }
    }

    @Override
    public String getName() {
        return TEXT_ONLY_COPY.getName();
    }

    @Override
    public BuiltInRules[] getActionForParentNodes(int nodeKind) {
        return TEXT_ONLY_COPY.getActionForParentNodes(nodeKind);
    }
}
