package dev.platen.xml.saxon;

import dev.platen.diagnostics.Diagnostic;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.saxon.expr.Component;
import net.sf.saxon.expr.ComponentBinding;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.TailCallLoop;
import net.sf.saxon.expr.instruct.Actor;
import net.sf.saxon.expr.instruct.GlobalVariable;
import net.sf.saxon.expr.instruct.NamedTemplate;
import net.sf.saxon.expr.instruct.TemplateRule;
import net.sf.saxon.expr.instruct.UserFunction;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.trans.Mode;
import net.sf.saxon.trans.SymbolicName;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/**
 * An instrumenting profiler. It wraps the components of a stylesheet after all optimization, so that it measures the
 * code that a server runs; Saxon's trace listener needs a compilation without optimization. Not thread-safe.
 */
final class Profiler {

    /** The measurements of one component. */
    final class Timer {

        private long callCount;
        private long selfNanos;
        private long totalNanos;
        private int recursionDepth;
        private long outermostStartNanos;

        void countCall() {
            if (running) {
                callCount++;
            }
        }

        /** Returns the caller's timer, which must be passed to {@link #exit}. */
        @Nullable
        Timer enter() {
            Timer caller = activeTimer;
            if (running) {
                switchTimer(this);
                if (recursionDepth++ == 0) {
                    outermostStartNanos = lastSwitchNanos;
                }
            }
            return caller;
        }

        void exit(@Nullable Timer caller) {
            if (running) {
                switchTimer(caller);
                if (--recursionDepth == 0) {
                    totalNanos += lastSwitchNanos - outermostStartNanos;
                }
            }
        }

        private void reset() {
            callCount = 0;
            selfNanos = 0;
            totalNanos = 0;
            recursionDepth = 0;
        }
    }

    /** A module that several stylesheets of a chain import has one timer per component. */
    private final Map<Diagnostic, Timer> timers = new HashMap<>();

    private @Nullable Timer activeTimer;
    private long lastSwitchNanos;
    private boolean running;

    void start() {
        timers.values().forEach(Timer::reset);
        activeTimer = null;
        running = true;
    }

    void stop() {
        running = false;
    }

    private void switchTimer(@Nullable Timer next) {
        long nowNanos = System.nanoTime();
        if (activeTimer != null) {
            activeTimer.selfNanos += nowNanos - lastSwitchNanos;
        }
        activeTimer = next;
        lastSwitchNanos = nowNanos;
    }

    List<ProfileEntry> getEntries() {
        return timers.entrySet().stream()
                .filter(entry -> entry.getValue().callCount > 0)
                .map(entry -> new ProfileEntry(
                        entry.getKey(),
                        entry.getValue().callCount,
                        entry.getValue().selfNanos,
                        entry.getValue().totalNanos))
                .sorted(Comparator.comparingLong(ProfileEntry::selfNanos).reversed())
                .toList();
    }

    /** Rewrites {@code stylesheet}, which must not have run yet and must not be shared. */
    void instrumentStylesheet(CompiledStylesheet stylesheet) {
        Map<SymbolicName, Component> components =
                stylesheet.executable().getTopLevelPackage().getComponentIndex();
        try {
            for (Component component : components.values()) {
                instrumentActor(component.getActor(), component.getActor(), stylesheet);
                // The optimizer binds calls of named templates to substitutes, which are not in the index.
                for (ComponentBinding binding : component.getComponentBindings()) {
                    Component declared = components.get(binding.getSymbolicName());
                    if (declared != null && declared.getActor() instanceof NamedTemplate) {
                        instrumentActor(binding.getTarget().getActor(), declared.getActor(), stylesheet);
                    }
                }
            }
        } catch (XPathException e) {
            throw new IllegalStateException("Failed to list the template rules of " + stylesheet.path(), e);
        }
    }

    private void instrumentActor(Actor actor, Location location, CompiledStylesheet stylesheet) throws XPathException {
        if (actor instanceof Mode mode) {
            mode.processRules(rule -> {
                if (rule.getAction() instanceof TemplateRule template && template.getBody() != null) {
                    template.setBody(wrapBody(template.getBody(), template, stylesheet));
                }
            });
        } else if (actor.getBody() != null
                && (actor instanceof NamedTemplate
                        || actor instanceof UserFunction
                        || actor instanceof GlobalVariable)) {
            actor.setBody(wrapBody(actor.getBody(), location, stylesheet));
        }
    }

    /** Idempotent, because a template is visited once for each of its rules and callers. */
    private Expression wrapBody(Expression body, Location location, CompiledStylesheet stylesheet) {
        if (body instanceof TailCallLoop loop) {
            // Inside the loop, so that each recursive call is counted.
            loop.setBaseExpression(wrapBody(loop.getBaseExpression(), location, stylesheet));
            return loop;
        }
        if (body instanceof ProfiledExpression) {
            return body;
        }
        Diagnostic component = SaxonDiagnostics.atLocation(location, stylesheet.path(), "template");
        // Null in a simplified stylesheet, whose root element is its only template.
        DeclarationIndex.Declaration declaration = stylesheet.declarations().findEnclosing(location);
        if (declaration != null) {
            component = new Diagnostic(component.file(), declaration.line(), declaration.column(), declaration.name());
        }
        return new ProfiledExpression(body, timers.computeIfAbsent(component, unused -> new Timer()));
    }
}
