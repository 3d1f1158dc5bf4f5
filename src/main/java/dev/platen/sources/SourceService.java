package dev.platen.sources;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.cache.RemovalReason;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.site.Generation;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.PageInputProvider;
import dev.platen.site.PageRequest;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.pages.ParameterDefinition;
import dev.platen.site.routing.RouteTarget;
import dev.platen.sources.loader.FileSourceLoader;
import dev.platen.sources.loader.GlobSourceLoader;
import dev.platen.sources.loader.RowsDocumentBuilder;
import dev.platen.sources.loader.SearchSourceLoader;
import dev.platen.sources.loader.SourceKey;
import dev.platen.sources.loader.SourceValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.springframework.util.Assert;

/** The interface of a site's sources to other features. Thread-safe. */
public final class SourceService {

    private final SourceRegistry registry;
    private final SourceInputProvider inputs;
    private final Supplier<List<SourceChange.Listener>> listeners;

    SourceService(
            SourceRegistry registry, SourceInputProvider inputs, Supplier<List<SourceChange.Listener>> listeners) {
        this.registry = registry;
        this.inputs = inputs;
        this.listeners = listeners;
    }

    /** Returns the source names that {@code candidate} declares. Independent of the order of refresh listeners. */
    public static Set<String> getDeclaredNames(GenerationCandidate candidate) {
        DefinitionElement site = candidate.getSiteDefinition();
        return site == null ? Set.of() : site.getChildrenByKey("source", "name").keySet();
    }

    /** Loads only the page's {@code required} data, and throws 404 or 503 as a GET of the page would. */
    public void requireData(PageRequest request) {
        inputs.requireData(request);
    }

    /** Whether any of a generation's sources reads the database. */
    public static boolean hasSqlSources(Generation generation) {
        return SiteSources.of(generation).byName().values().stream().anyMatch(CachedSource::isSql);
    }

    /** Whether the page runs a search whose query comes from the query string, which a static host ignores. */
    public static boolean isSearchPage(Generation generation, RouteTarget.ToPage target) {
        List<String> searchParameters =
                SiteSources.of(generation).data().getOrDefault(target.page().file(), List.of()).stream()
                        .filter(binding ->
                                !binding.optional() && binding.source().loader() instanceof SearchSourceLoader)
                        .flatMap(binding -> binding.source().parameters().stream())
                        .toList();
        return target.page().parameters().stream()
                .anyMatch(parameter -> searchParameters.contains(parameter.name())
                        && parameter.binding() != ParameterDefinition.Binding.CONSTANT
                        && !target.variables().containsKey(parameter.name()));
    }

    /** Parses every file that a {@code <file>}, {@code <files>} or {@code <search>} can read, and returns the errors. */
    public static List<Diagnostic> findFileProblems(Generation generation) throws IOException {
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (CachedSource source : SiteSources.of(generation).byName().values()) {
            if (source.loader() instanceof GlobSourceLoader files) {
                diagnostics.addAll(files.findProblems(generation));
            } else if (source.loader() instanceof FileSourceLoader file) {
                diagnostics.addAll(file.findProblems(generation));
            } else if (source.loader() instanceof SearchSourceLoader search) {
                diagnostics.addAll(search.findProblems(generation));
            }
        }
        return diagnostics;
    }

    /**
     * Returns a strict replacement if {@code provider} provides sources, and otherwise {@code provider} itself. It
     * fails on incomplete data: optional data that cannot be loaded, or a file that is missing or does not parse.
     */
    public static PageInputProvider toStrictProvider(PageInputProvider provider) {
        return provider instanceof SourceInputProvider ? SourceInputProvider.createStrict() : provider;
    }

    /** Invalidates the file-based sources on this node, without waiting for the next poll. */
    public void invalidateFileSources() {
        registry.getActiveSources().stream()
                .filter(source -> source.loader().isWatched())
                .forEach(source ->
                        applyRemoteChange(new SourceChange(SourceChange.Action.INVALIDATE, Set.of(source.name()))));
    }

    /**
     * Call after a commit. Any subsequent read of these sources or their dependents sees the write (read-your-writes).
     */
    public void invalidate(Collection<String> names) {
        applyAndPublish(new SourceChange(SourceChange.Action.INVALIDATE, Set.copyOf(names)));
    }

    /** Like {@link #invalidate}, for every SQL source. */
    public void invalidateAll() {
        applyAndPublish(new SourceChange(SourceChange.Action.INVALIDATE_ALL, Set.of()));
    }

    /** Reloads a source, and waits up to its timeout for the load to succeed or fail. */
    public void reload(String name) {
        applyAndPublish(new SourceChange(SourceChange.Action.RELOAD, Set.of(name)))
                .run();
    }

    public void remove(String name) {
        applyAndPublish(new SourceChange(SourceChange.Action.REMOVE, Set.of(name)));
    }

    /** Applies a change that originated on another node. Notifies no listener, and never blocks. */
    public void applyRemoteChange(SourceChange change) {
        applyLocally(change);
    }

    @CanIgnoreReturnValue
    private Runnable applyAndPublish(SourceChange change) {
        Runnable awaitLoads = applyLocally(change);
        listeners.get().forEach(listener -> listener.onSourceChange(change));
        return awaitLoads;
    }

    /** Applies any change to the local cache. Returns a task that awaits the loads it started. */
    @CanIgnoreReturnValue
    private Runnable applyLocally(SourceChange change) {
        Predicate<CachedSource> isAffected = change.action() == SourceChange.Action.INVALIDATE_ALL
                ? CachedSource::isSql
                : source -> change.names().contains(source.name());
        List<Runnable> waits = new ArrayList<>();
        for (CachedSource source : registry.getActiveSources()) {
            switch (change.action()) {
                case INVALIDATE, INVALIDATE_ALL -> {
                    if (source.matchesOrDependsOn(isAffected)) {
                        source.region().clear(RemovalReason.INVALIDATED);
                    }
                }
                case REMOVE -> {
                    if (isAffected.test(source)) {
                        source.region().clear(RemovalReason.REMOVED);
                    }
                }
                case RELOAD -> {
                    if (isAffected.test(source)) {
                        source.region()
                                .reload(
                                        registry.getArmedSiteSources().isLoadedWithoutKey(source)
                                                ? SourceKey.NONE
                                                : null)
                                .forEach(load -> waits.add(() -> load.awaitCompletion(source.timeout())));
                    }
                }
            }
        }
        return () -> waits.forEach(Runnable::run);
    }

    /**
     * Loads all rows of a parameterless SQL, CSV or {@code files} source, each as a map by column name without NULLs. A
     * file's row also has its {@code name}, {@code path} and {@code slug}, unless a column has that name.
     *
     * @throws IllegalArgumentException if the generation has no such source; the message is for the site author
     * @throws LoadException if the load fails, or if a row is missing because its file does not parse
     */
    public List<Map<String, String>> loadRows(Generation generation, String name) {
        Map<String, CachedSource> sources = SiteSources.of(generation).byName();
        CachedSource source = sources.get(name);
        if (source == null) {
            throw new IllegalArgumentException(
                    "no source \"" + name + "\" in site.xml" + NameSuggester.suggest(name, sources.keySet()));
        }
        Assert.isTrue(
                source.loader().hasRows()
                        && !(source.loader() instanceof SearchSourceLoader)
                        && source.parameters().isEmpty(),
                () -> "the source \"" + name + "\" must be <sql>, <files> or a CSV <file>, with no parameters");
        SourceValue data = source.getValue(SourceKey.NONE);
        data.requireComplete();
        return RowsDocumentBuilder.readRows(data.getDocument());
    }
}
