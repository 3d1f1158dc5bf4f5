package dev.platen.xml.saxon.optimizer;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.sf.saxon.PreparedStylesheet;
import net.sf.saxon.expr.ArithmeticExpression;
import net.sf.saxon.expr.AtomicSequenceConverter;
import net.sf.saxon.expr.Component;
import net.sf.saxon.expr.ComponentBinding;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.FilterExpression;
import net.sf.saxon.expr.ItemChecker;
import net.sf.saxon.expr.LetExpression;
import net.sf.saxon.expr.NumberSequenceFormatter;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.SlashExpression;
import net.sf.saxon.expr.StringLiteral;
import net.sf.saxon.expr.SystemFunctionCall;
import net.sf.saxon.expr.instruct.Actor;
import net.sf.saxon.expr.instruct.ApplyTemplates;
import net.sf.saxon.expr.instruct.CallTemplate;
import net.sf.saxon.expr.instruct.DocumentInstr;
import net.sf.saxon.expr.instruct.ForEach;
import net.sf.saxon.expr.instruct.GlobalVariable;
import net.sf.saxon.expr.instruct.NamedTemplate;
import net.sf.saxon.expr.instruct.TemplateRule;
import net.sf.saxon.expr.instruct.ValueOf;
import net.sf.saxon.expr.sort.DocumentSorter;
import net.sf.saxon.expr.sort.SortKeyDefinition;
import net.sf.saxon.functions.Concat31;
import net.sf.saxon.functions.Doc;
import net.sf.saxon.functions.DocumentFn;
import net.sf.saxon.functions.GenerateId_1;
import net.sf.saxon.functions.Innermost;
import net.sf.saxon.functions.Name_1;
import net.sf.saxon.functions.Outermost;
import net.sf.saxon.functions.StatefulSystemFunction;
import net.sf.saxon.functions.SystemFunction;
import net.sf.saxon.pattern.Pattern;
import net.sf.saxon.style.StylesheetPackage;
import net.sf.saxon.trans.KeyDefinitionSet;
import net.sf.saxon.trans.Mode;
import net.sf.saxon.trans.SimpleMode;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.UType;

/** Optimizes compiled stylesheets, which must then be run by a {@link DependencyTrackingXsltController}. */
public final class StylesheetOptimizer {

    private final ScopeAnalyzer analyzer;
    private final boolean isOptimizerEnabled;

    private StylesheetOptimizer(StylesheetPackage stylesheet, boolean isOptimizerEnabled) {
        this.analyzer = new ScopeAnalyzer(stylesheet);
        this.isOptimizerEnabled = isOptimizerEnabled;
    }

    /** Returns the replacement for {@code function}, or {@code function} itself if there is none. */
    public static SystemFunction optimizeFunction(SystemFunction function) {
        SystemFunction replacement;
        if (function instanceof GenerateId_1) {
            replacement = new StableGenerateIdFunction();
        } else if (function instanceof DocumentFn) {
            replacement = new FastDocumentFunctions.FastDocument();
        } else if (function.getClass() == Doc.class) {
            replacement = new FastDocumentFunctions.FastDoc();
        } else if (function.getClass() == Innermost.class) {
            replacement = new AncestryFilters.InnermostInTreeOrder();
        } else if (function.getClass() == Outermost.class) {
            replacement = new AncestryFilters.OutermostInTreeOrder();
        } else {
            return function;
        }
        replacement.setDetails(function.getDetails());
        replacement.setArity(function.getArity());
        return replacement;
    }

    /** Applies the {@link StableDocumentOrder} to an {@code expression} that is compiled at run time. */
    public static Expression applyTreeOrder(Expression expression) {
        return StableDocumentOrderExpression.applyRecursively(expression);
    }

    /**
     * Rewrites {@code executable} before its first use. The stable document order is applied even if {@code
     * isOptimizerEnabled} is false.
     */
    public static void optimizeStylesheet(PreparedStylesheet executable, boolean isOptimizerEnabled)
            throws XPathException {
        StylesheetPackage stylesheet = executable.getTopLevelPackage();
        new StylesheetOptimizer(stylesheet, isOptimizerEnabled).rewriteComponents(stylesheet);
    }

    private void rewriteComponents(StylesheetPackage stylesheet) throws XPathException {
        List<Component> components =
                new ArrayList<>(stylesheet.getComponentIndex().values());
        for (KeyDefinitionSet key : stylesheet.getKeyManager().getAllKeyDefinitionSets()) {
            key.getKeyDefinitions().stream()
                    .map(Actor::getDeclaringComponent)
                    .filter(Objects::nonNull)
                    .forEach(components::add);
        }
        for (Component component : components) {
            rewrite(component.getActor());
        }
        if (isOptimizerEnabled) {
            bindToSubstitutes(components);
        }
        // Installed in both cases, because Saxon's key manager shares indexes between runs by its own rules.
        stylesheet.setKeyManager(
                new CachingKeyManager(stylesheet, key -> isOptimizerEnabled && analyzer.isDocumentScoped(key)));
    }

    /** Components call each other through their bindings, so the bindings are redirected to the substitutes. */
    private void bindToSubstitutes(List<Component> components) {
        Map<Component, Component> substitutes = new HashMap<>();
        components.forEach(component -> substitutes.put(component, createSubstitute(component)));
        for (Component component : components) {
            component
                    .getComponentBindings()
                    .replaceAll(binding -> new ComponentBinding(
                            binding.getSymbolicName(),
                            substitutes.getOrDefault(binding.getTarget(), binding.getTarget())));
        }
    }

    private Component createSubstitute(Component declared) {
        Actor actor;
        if (declared.getActor() instanceof GlobalVariable variable) {
            actor = new MemoizedGlobalVariable(variable, analyzer.isStylesheetScoped(variable));
        } else if (declared.getActor() instanceof NamedTemplate template) {
            actor = new LockFreeNamedTemplate(template);
        } else {
            return declared;
        }
        Component substitute = Component.makeComponent(
                actor,
                declared.getVisibility(),
                declared.getVisibilityProvenance(),
                declared.getContainingPackage(),
                declared.getDeclaringPackage());
        substitute.setComponentBindings(declared.getComponentBindings());
        return substitute;
    }

    private void rewrite(Actor actor) throws XPathException {
        if (actor instanceof Mode mode) {
            mode.processRules(rule -> {
                rewrite(rule.getPattern());
                if (rule.getAction() instanceof TemplateRule template && template.getBody() != null) {
                    template.setBody(rewrite(template.getBody()));
                }
            });
        } else if (actor.getBody() != null) {
            actor.setBody(rewrite(actor.getBody()));
        }
        if (isOptimizerEnabled && actor instanceof SimpleMode mode) {
            TemplateDispatcher.installIn(mode);
        } else if (isOptimizerEnabled && actor instanceof NamedTemplate template) {
            NamedTemplateBody.insertInto(template);
        }
    }

    /** Rewrites bottom-up. Idempotent, because a template is visited once for each of its rules. */
    @CanIgnoreReturnValue
    private Expression rewrite(Expression expression) {
        if (!isOptimizerEnabled) {
            return StableDocumentOrderExpression.applyRecursively(expression);
        }
        if (expression instanceof OptimizedExpression) {
            return expression;
        }
        for (Operand operand : expression.operands()) {
            Expression child = rewrite(operand.getChildExpression());
            if (!operand.getOperandRole().isConstrainedClass()) {
                operand.setChildExpression(inspectsOperands(expression) ? child : FastAxisStep.optimize(child));
            }
        }
        if (expression instanceof ForEach loop) {
            loop.setSelect(MemoizedSelection.optimize(loop.getSelect(), analyzer));
        } else if (expression instanceof ApplyTemplates apply) {
            apply.setSelect(MemoizedSelection.optimize(apply.getSelect(), analyzer));
            return CachingApplyTemplates.optimize(apply);
        } else if (expression instanceof CallTemplate call) {
            return new DirectCallTemplate(call);
        } else if (expression instanceof ValueOf text) {
            return DirectValueOf.optimize(text);
        } else if (expression instanceof ArithmeticExpression arithmetic) {
            return UnboxedArithmetic.optimize(arithmetic);
        } else if (expression instanceof LetExpression variable) {
            EagerEvaluation.applyTo(variable);
        } else if (expression instanceof SortKeyDefinition sortKey) {
            parseNumbersOnce(sortKey);
        } else if (expression instanceof FilterExpression filter) {
            return IndexedFilter.optimize(filter, analyzer);
        } else if (expression instanceof NumberSequenceFormatter number) {
            return MemoizedNumber.optimize(number, analyzer);
        } else if (expression instanceof DocumentInstr document) {
            return LazyTemporaryTreeExpression.optimize(document);
        } else if (expression instanceof AtomicSequenceConverter conversion) {
            return FirstNodeStringValue.optimize(conversion);
        } else if (expression instanceof SystemFunctionCall call) {
            return rewriteCall(call);
        }
        return StableDocumentOrderExpression.rewrite(StableGenerateIdFunction.optimizeComparison(expression));
    }

    /** Whether Saxon or a later rewrite depends on the classes of the operands of {@code expression}. */
    private static boolean inspectsOperands(Expression expression) {
        return expression instanceof SlashExpression
                || expression instanceof FilterExpression
                || expression instanceof ItemChecker
                || expression instanceof DocumentSorter
                || expression instanceof Pattern;
    }

    /** Converts a numeric sort key once per item. Saxon would parse both keys in each comparison. */
    private static void parseNumbersOnce(SortKeyDefinition definition) {
        Expression key = definition.getSortKey();
        if (definition.getDataTypeExpression() instanceof StringLiteral type
                && type.stringify().equals("number")
                && UType.STRING_LIKE.subsumes(key.getItemType().getUType())) {
            definition
                    .getSortKeyOperand()
                    .setChildExpression(SystemFunction.makeCall("number", key.getRetainedStaticContext(), key));
        }
    }

    private static Expression rewriteCall(SystemFunctionCall call) {
        if (call.getTargetFunction() instanceof StatefulSystemFunction) {
            try {
                // Precompiles a constant key name, picture or translation table, which Saxon-HE would parse on each
                // call.
                call.getTargetFunction().fixArguments(call.getArguments());
            } catch (XPathException invalidConstant) {
                // Reported at run time, if the call is evaluated.
            }
        }
        if (call.isCallOn(Name_1.class)) {
            return new CachedNodeName(call);
        }
        return call.isCallOn(Concat31.class) ? new ShortConcat(call) : SubstringSearch.optimize(call);
    }
}
