package dev.platen.sources;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.cache.LoadException;
import dev.platen.cache.LoadFuture;
import dev.platen.site.NotFoundException;
import dev.platen.site.PageInput;
import dev.platen.site.PageInputProvider;
import dev.platen.site.PageRequest;
import dev.platen.sources.csv.CsvDownloadDefinition;
import dev.platen.sources.loader.GlobSourceLoader;
import dev.platen.sources.loader.SourceKey;
import dev.platen.sources.loader.SourceValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.server.ResponseStatusException;

/** Provides a page's {@code <data>}, from the sources of the request's generation. */
public final class SourceInputProvider implements PageInputProvider {

    private final @Nullable Duration optionalWait;
    private final boolean strict;
    private final @Nullable Duration maxWait;

    /** If {@code optionalWait} is null, optional data has the timeout of its source. */
    SourceInputProvider(@Nullable Duration optionalWait) {
        this(optionalWait, false, null);
    }

    private SourceInputProvider(@Nullable Duration optionalWait, boolean strict, @Nullable Duration maxWait) {
        this.optionalWait = optionalWait;
        this.strict = strict;
        this.maxWait = maxWait;
    }

    /** Creates a provider that fails where a user would get a page with incomplete data. */
    static SourceInputProvider createStrict() {
        return new SourceInputProvider(null, true, null);
    }

    /** Returns a provider for which a source is unavailable once its load has run for {@code limit}. */
    public SourceInputProvider withMaxWait(Duration limit) {
        return new SourceInputProvider(optionalWait, strict, limit);
    }

    @Override
    public Map<String, PageInput> getInputs(PageRequest request) {
        if (strict) {
            requireCompleteDownload(request);
        }
        List<DataBinding> bindings =
                SiteSources.of(request.generation()).data().get(request.page().file());
        return bindings == null || bindings.isEmpty() ? Map.of() : loadInputs(request, bindings);
    }

    Map<String, PageInput> loadInputs(PageRequest request, List<DataBinding> bindings) {
        // Start all loads before awaiting any, so that cache misses load concurrently.
        List<LoadFuture<SourceValue>> loads = new ArrayList<>(bindings.size());
        for (DataBinding binding : bindings) {
            loads.add(binding.source().read(binding.createKey(request), getTimeout(binding)));
        }
        Map<String, PageInput> inputs = new HashMap<>();
        try {
            for (int i = 0; i < bindings.size(); i++) {
                inputs.put(bindings.get(i).name(), awaitInput(bindings.get(i), loads.get(i), request));
            }
        } catch (ResponseStatusException e) {
            loads.forEach(LoadFuture::abandon);
            throw e;
        }
        return inputs;
    }

    void requireData(PageRequest request) {
        for (DataBinding binding : SiteSources.of(request.generation())
                .data()
                .getOrDefault(request.page().file(), List.of())) {
            if (binding.required()) {
                awaitInput(binding, binding.source().read(binding.createKey(request), getTimeout(binding)), request);
            }
        }
    }

    private static void requireCompleteDownload(PageRequest request) {
        CsvDownloadDefinition download = SiteSources.of(request.generation())
                .downloads()
                .get(request.page().file());
        if (download != null && download.source().loader() instanceof GlobSourceLoader) {
            try {
                download.source().getValue(SourceKey.NONE).requireComplete();
            } catch (LoadException e) {
                throw createUnavailableException(download.source(), e);
            }
        }
    }

    @CanIgnoreReturnValue
    private PageInput awaitInput(DataBinding binding, LoadFuture<SourceValue> load, PageRequest request) {
        try {
            SourceValue data = load.awaitValue(getTimeout(binding));
            // The file of optional data may be absent by design.
            if (strict && (data.found() || !binding.optional())) {
                data.requireComplete();
            }
            if (binding.required() && !data.found()) {
                throw createNotFoundException(binding.source());
            }
            return data.input();
        } catch (LoadException e) {
            if (binding.optional() && !strict) {
                return SourceValue.createEmpty(request.generation().xmlCache().getEngine())
                        .input();
            }
            throw createUnavailableException(binding.source(), e);
        }
    }

    private Duration getTimeout(DataBinding binding) {
        Duration timeout = binding.optional() && optionalWait != null
                ? optionalWait
                : binding.source().timeout();
        return maxWait != null && maxWait.compareTo(timeout) < 0 ? maxWait : timeout;
    }

    /** Creates the 404 of a page that requires data which {@code source} does not have. */
    public static NotFoundException createNotFoundException(CachedSource source) {
        return new NotFoundException(
                "the page requires data from the source \"" + source.name() + "\", which has none");
    }

    /** Creates a 503 with no detail for the client. CLI commands report its cause. */
    public static ResponseStatusException createUnavailableException(CachedSource source, LoadException failure) {
        return new SourceUnavailableException(source.name(), failure);
    }
}
