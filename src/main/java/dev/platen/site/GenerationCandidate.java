package dev.platen.site;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.DefinitionReader;
import dev.platen.site.pages.PageDefinition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A generation that is not armed yet, with its definitions and the errors found so far. Not thread-safe. */
public final class GenerationCandidate {

    private final @Nullable DefinitionElement site;
    private final Map<PageDefinition, DefinitionElement> templates;
    private final Collection<Diagnostic> diagnostics;
    private final RefreshCause cause;
    private final Collection<Diagnostic> appliedSideEffects = new ArrayList<>();
    private Generation generation;

    GenerationCandidate(
            Generation generation,
            @Nullable DefinitionElement site,
            Map<PageDefinition, DefinitionElement> templates,
            Collection<Diagnostic> diagnostics,
            RefreshCause cause) {
        this.generation = generation;
        this.site = site;
        this.templates = Collections.unmodifiableMap(templates);
        this.diagnostics = diagnostics;
        this.cause = cause;
    }

    /** If errors have been reported, the generation lacks the definitions that could not be read. */
    public Generation getGeneration() {
        return generation;
    }

    public RefreshCause getCause() {
        return cause;
    }

    /** Returns the root element of {@code site.xml}, or null for a static directory. */
    public @Nullable DefinitionElement getSiteDefinition() {
        return site;
    }

    /** Returns each readable page with the root element of its template, sorted by path. */
    public Map<PageDefinition, DefinitionElement> getTemplates() {
        return templates;
    }

    /** Creates a reader for a feature's definition files that reports to this candidate. */
    public DefinitionReader createDefinitionReader() {
        return new DefinitionReader(generation.xmlCache(), diagnostics);
    }

    /** Adds the immutable {@code part} to the generation. List its class in the Javadoc of {@link Generation}. */
    public void attachPart(Object part) {
        generation = generation.withPart(part);
    }

    public void report(Diagnostic diagnostic) {
        diagnostics.add(diagnostic);
    }

    /**
     * Adds {@code sideEffect}, which describes an irreversible change, to the errors if a later step rejects the
     * candidate.
     */
    public void reportIfRejected(Diagnostic sideEffect) {
        appliedSideEffects.add(sideEffect);
    }

    public void throwIfInvalid() {
        if (!diagnostics.isEmpty()) {
            diagnostics.addAll(appliedSideEffects);
            throw new DiagnosticException(diagnostics);
        }
    }
}
