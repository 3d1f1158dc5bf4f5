package dev.platen.xml.saxon.optimizer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import net.sf.saxon.expr.Assignation;
import net.sf.saxon.expr.Binding;
import net.sf.saxon.expr.Component;
import net.sf.saxon.expr.ComponentInvocation;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.LocalVariableReference;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.StaticProperty;
import net.sf.saxon.expr.StringLiteral;
import net.sf.saxon.expr.SuppliedParameterReference;
import net.sf.saxon.expr.SystemFunctionCall;
import net.sf.saxon.expr.instruct.Actor;
import net.sf.saxon.expr.instruct.GlobalVariable;
import net.sf.saxon.expr.instruct.TemplateRule;
import net.sf.saxon.functions.KeyFn;
import net.sf.saxon.pattern.PatternThatSetsCurrent;
import net.sf.saxon.style.StylesheetPackage;
import net.sf.saxon.trans.KeyDefinition;
import net.sf.saxon.trans.KeyDefinitionSet;
import net.sf.saxon.trans.Mode;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/**
 * Decides what one stylesheet may memoize: a computation qualifies only if every construct in it, and in every
 * component reachable from it, is on the {@link MemoizationAllowList}. Used by one thread, at compile time.
 */
final class ScopeAnalyzer {

    /** Memoized values are keyed by the context item, and by no other part of the dynamic context. */
    private static final int UNKEYED_DEPENDENCIES = StaticProperty.DEPENDS_ON_POSITION
            | StaticProperty.DEPENDS_ON_LAST
            | StaticProperty.DEPENDS_ON_XSLT_CONTEXT;

    private final StylesheetPackage stylesheet;
    private final IdentityHashMap<Actor, Summary> summaries = new IdentityHashMap<>();

    ScopeAnalyzer(StylesheetPackage stylesheet) {
        this.stylesheet = stylesheet;
    }

    /** Whether the value of {@code expression} is a function of the context node. */
    boolean isDocumentScoped(Expression expression) {
        return isDocumentScoped(expression, null);
    }

    /** As {@link #isDocumentScoped(Expression)}, ignoring the subexpression {@code memoKey}, whose value is the key. */
    boolean isDocumentScoped(Expression expression, @Nullable Expression memoKey) {
        if ((expression.getDependencies() & UNKEYED_DEPENDENCIES) != 0) {
            return false;
        }
        Summary summary = new Summary(memoKey);
        summary.addExpression(expression);
        return !summary.hasFreeVariable && isWithinScope(summary, ValueScope.DOCUMENT);
    }

    boolean isDocumentScoped(KeyDefinitionSet key) {
        return key.getKeyDefinitions().stream()
                .allMatch(definition -> isWithinScope(getSummary(definition), ValueScope.DOCUMENT));
    }

    boolean isStylesheetScoped(GlobalVariable variable) {
        return isWithinScope(getSummary(variable), ValueScope.STYLESHEET);
    }

    /** Searches the call graph. A component has its own stack frame, so its local variables are never free. */
    private boolean isWithinScope(Summary root, ValueScope limit) {
        Set<Actor> visited = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Summary> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            Summary summary = pending.pop();
            if (summary.scope.compareTo(limit) > 0) {
                return false;
            }
            for (Actor callee : summary.callees) {
                if (visited.add(callee)) {
                    pending.push(getSummary(callee));
                }
            }
        }
        return true;
    }

    private Summary getSummary(Actor component) {
        return summaries.computeIfAbsent(component, actor -> {
            Summary summary = new Summary(null);
            summary.addComponent(actor);
            return summary;
        });
    }

    /** The constructs of one expression or component, excluding those of its callees. */
    private final class Summary {

        private final @Nullable Expression ignored;
        private final Set<Binding> bindings = Collections.newSetFromMap(new IdentityHashMap<>());
        final List<Actor> callees = new ArrayList<>();
        ValueScope scope = ValueScope.DOCUMENT;
        boolean hasFreeVariable;

        Summary(@Nullable Expression ignored) {
            this.ignored = ignored;
        }

        void addComponent(Actor component) {
            if (component instanceof Mode mode) {
                addRules(mode);
                return;
            }
            if (component instanceof KeyDefinition key) {
                addExpression(key.getMatch());
            }
            addExpression(component.getBody());
        }

        private void addRules(Mode mode) {
            try {
                mode.processRules(rule -> {
                    addExpression(rule.getPattern());
                    addExpression(rule.getAction() instanceof TemplateRule template ? template.getBody() : null);
                });
            } catch (XPathException e) {
                throw new UncheckedXPathException(e);
            }
        }

        /** A null {@code expression} is a body that is unavailable, such as that of a required parameter. */
        @SuppressWarnings("ReferenceEquality") // Expression.equals is structural; only one occurrence is ignored.
        void addExpression(@Nullable Expression expression) {
            if (expression == null) {
                scope = ValueScope.REQUEST;
                return;
            }
            if (expression == ignored || scope == ValueScope.REQUEST) {
                return;
            }
            scope = scope.combineWith(MemoizationAllowList.getScope(expression));
            trackVariables(expression);
            addCallees(expression);
            boolean isIdentityTest = StableGenerateIdFunction.isIdentityTest(expression);
            for (Operand operand : expression.operands()) {
                Expression child = operand.getChildExpression();
                addExpression(isIdentityTest ? ((SystemFunctionCall) child).getArg(0) : child);
            }
        }

        private void trackVariables(Expression expression) {
            if (expression instanceof Assignation binding) {
                bindings.add(binding);
            } else if (expression instanceof PatternThatSetsCurrent pattern) {
                bindings.add(pattern.getCurrentBinding());
            } else if (expression instanceof LocalVariableReference reference) {
                hasFreeVariable |= !bindings.contains(reference.getBinding());
            } else if (expression instanceof SuppliedParameterReference) {
                hasFreeVariable = true;
            }
        }

        private void addCallees(Expression expression) {
            if (scope != ValueScope.REQUEST && expression instanceof ComponentInvocation invocation) {
                Component target = stylesheet.getComponent(invocation.getSymbolicName());
                if (target == null) {
                    scope = ValueScope.REQUEST;
                } else {
                    callees.add(target.getActor());
                }
            } else if (expression instanceof SystemFunctionCall call && call.isCallOn(KeyFn.class)) {
                stylesheet.getKeyManager().getAllKeyDefinitionSets().stream()
                        .filter(key -> mayReferToKey(call.getArg(0), key))
                        .forEach(key -> callees.addAll(key.getKeyDefinitions()));
            }
        }

        /** Ignores the namespace, so it may match too many keys but never too few. */
        private static boolean mayReferToKey(Expression name, KeyDefinitionSet key) {
            return !(name instanceof StringLiteral literal)
                    || literal.stringify()
                            .matches("(?s)(.*[:}\\s])?\\Q" + key.getKeyName().getLocalPart() + "\\E\\s*");
        }
    }
}
