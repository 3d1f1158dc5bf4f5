package dev.platen.sources;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.cache.CacheRegion;
import dev.platen.cache.ExpiryPolicy;
import dev.platen.cache.LoadExecutors;
import dev.platen.cache.RepopulatingCache;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.sources.loader.FileSourceLoader;
import dev.platen.sources.loader.GlobSourceLoader;
import dev.platen.sources.loader.HttpSourceLoader;
import dev.platen.sources.loader.SearchSourceLoader;
import dev.platen.sources.loader.SourceKey;
import dev.platen.sources.loader.SourceLoader;
import dev.platen.sources.loader.SourceLoaderContext;
import dev.platen.sources.loader.SourceValue;
import dev.platen.sources.loader.SqlSourceLoader;
import dev.platen.xml.saxon.XmlSyntax;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.support.CronExpression;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** Reads the {@code <source>}s of one candidate. */
final class SourceReader {

    private static final Duration DEFAULT_TTL = Duration.ofMinutes(1);
    private static final Duration MAX_DURATION = Duration.ofDays(3650);

    private final SourceLoaderContext context;
    private final List<String> languages;
    private final RepopulatingCache cache;
    private final Map<String, DefinitionElement> definitions;
    private final Map<String, CachedSource> armedSources;

    /** The attributes of {@code <site>} that change what is read from a file. */
    private final String fileSettings;

    private final Map<String, CachedSource> sources = new TreeMap<>();

    /** The stack of sources being read, each a dependency of the previous one. Used to detect cycles. */
    private final List<String> dependencyPath = new ArrayList<>();

    SourceReader(
            SourceLoaderContext context,
            List<String> languages,
            RepopulatingCache cache,
            DefinitionElement site,
            Map<String, CachedSource> armedSources) {
        this.context = context;
        this.languages = languages;
        this.cache = cache;
        this.definitions = site.getChildrenByKey("source", "name");
        this.armedSources = armedSources;
        this.fileSettings = Stream.of("catalog", "languages", "markdown-html")
                .map(site::getAttribute)
                .toList()
                .toString();
    }

    /** Returns the sources that could be read, by name. */
    Map<String, CachedSource> readSources() {
        definitions.forEach(this::readSource);
        return sources;
    }

    /** Returns the source called {@code name}. Reports an undefined name or a dependency cycle at {@code referrer}. */
    @Nullable
    CachedSource findSource(@Nullable String name, DefinitionElement referrer) {
        if (name == null) {
            return null;
        }
        DefinitionElement definition = definitions.get(name);
        if (definition == null) {
            referrer.report(
                    "no source \"" + name + "\" in site.xml" + NameSuggester.suggest(name, definitions.keySet()));
        } else if (dependencyPath.contains(name)) {
            referrer.report("sources depend on each other in a cycle: "
                    + String.join(" > ", dependencyPath.subList(dependencyPath.indexOf(name), dependencyPath.size()))
                    + " > " + name);
        } else {
            readSource(name, definition);
        }
        return sources.get(name);
    }

    private void readSource(String name, DefinitionElement source) {
        if (sources.containsKey(name)) {
            return;
        }
        if (!XmlSyntax.isNcName(name)) {
            source.report(
                    "\"" + name + "\" cannot name a source; use letters, digits, - and _, starting with a letter");
        }
        dependencyPath.add(name);
        List<CachedSource> dependencies = readDependencies(source);
        dependencyPath.remove(name);
        Duration timeout = requireNonNullElse(
                readPositiveDuration(source, "timeout"), context.limits().timeout());
        SourceLoader loader = readLoader(source, timeout);
        if (loader == null) {
            return;
        }
        if (context.commandMode() && loader instanceof SearchSourceLoader) {
            timeout = MAX_DURATION; // A command needs complete results, so it waits for the index.
        }
        ExpiryPolicy policy = readExpiryPolicy(source, loader);
        String definition = source.getNode() + (loader.isWatched() ? fileSettings : "");
        CachedSource existing = armedSources.get(name);
        if (existing != null
                && existing.definition().equals(definition)
                && existing.dependencies().equals(dependencies)) {
            sources.put(name, existing);
            return;
        }
        CacheRegion<SourceKey, SourceValue> region = cache.createRegion(
                name,
                policy,
                loader,
                LoadExecutors.createBounded(name, context.limits().loaders()),
                dependencies.stream().map(CachedSource::region).toList());
        sources.put(
                name,
                new CachedSource(
                        name, definition, loader, loader.getParameterNames(), policy, timeout, dependencies, region));
    }

    private List<CachedSource> readDependencies(DefinitionElement source) {
        List<CachedSource> dependencies = new ArrayList<>();
        for (String name : source.getTokens("depends")) {
            CachedSource dependency = findSource(name, source);
            if (dependency != null && dependency.policy().isCachingDisabled()) {
                source.report(
                        "depends on \"" + name + "\", whose ttl=\"0\" caches no value in which to detect a change");
            } else if (dependency != null) {
                dependencies.add(dependency);
            }
        }
        return List.copyOf(dependencies);
    }

    private @Nullable SourceLoader readLoader(DefinitionElement source, Duration timeout) {
        List<String> kinds = source.getChildren().stream()
                .map(DefinitionElement::getName)
                .distinct()
                .toList();
        if (kinds.size() != 1) {
            source.report("<source> takes one of <sql>, <http>, <file>, <files> and <search>");
            return null;
        }
        return switch (kinds.get(0)) {
            case "sql" -> SqlSourceLoader.read(source, timeout, context);
            case "http" -> HttpSourceLoader.read(requireNonNull(source.getChild("http")), timeout, context);
            case "file" -> FileSourceLoader.read(requireNonNull(source.getChild("file")), context);
            case "files" -> GlobSourceLoader.read(requireNonNull(source.getChild("files")), context);
            case "search" ->
                SearchSourceLoader.read(requireNonNull(source.getChild("search")), languages, fileSettings, context);
            default -> null; // The schema check has reported it.
        };
    }

    private static ExpiryPolicy readExpiryPolicy(DefinitionElement source, SourceLoader loader) {
        CronExpression cron =
                source.parseAttribute("cron", "a schedule such as \"0 30 6 * * MON-FRI\"", SourceReader::parseCron);
        ZoneId zone = source.parseAttribute("zone", "a time zone such as Europe/Paris", SourceReader::parseZone);
        Duration ttl = readDuration(source, "ttl");
        if (ttl == null && cron == null && !loader.isWatched()) {
            ttl = DEFAULT_TTL;
        }
        if (ttl != null && ttl.isZero() && cron != null) {
            source.report("ttl=\"0\" caches nothing for cron to reload; remove one of them");
        }
        return new ExpiryPolicy(
                ttl,
                cron,
                requireNonNullElse(zone, ZoneOffset.UTC),
                requireNonNullElse(readPositiveDuration(source, "idle"), getDefaultIdleTimeout(loader, ttl)),
                requireNonNullElse(
                        readPositiveDuration(source, "retry"), Duration.ofSeconds(loader.isWatched() ? 1 : 5)),
                readPositiveDuration(source, "max-stale"));
    }

    /**
     * A file selected by a request parameter is polled while it is cached and is cheap to reload, so it expires early.
     */
    private static Duration getDefaultIdleTimeout(SourceLoader loader, @Nullable Duration ttl) {
        Duration idle = loader.getParameterNames().isEmpty()
                ? Duration.ofDays(1)
                : loader.isWatched() ? Duration.ofMinutes(1) : Duration.ofHours(1);
        return ttl != null && ttl.compareTo(idle) > 0 ? ttl : idle;
    }

    private static @Nullable Duration readDuration(DefinitionElement source, String name) {
        Duration value = source.getDuration(name);
        if (value != null && value.compareTo(MAX_DURATION) > 0) {
            source.report(name + " must be at most " + MAX_DURATION.toDays() + "d");
        }
        return value;
    }

    private static @Nullable Duration readPositiveDuration(DefinitionElement source, String name) {
        Duration value = readDuration(source, name);
        if (value != null && value.isZero()) {
            source.report(name + " must be more than 0");
        }
        return value;
    }

    /** Also accepts the five-field crontab format. */
    private static CronExpression parseCron(String text) {
        String fields = String.join(" ", StringUtils.tokenizeToStringArray(text, " \t"));
        CronExpression cron =
                CronExpression.parse(StringUtils.countOccurrencesOf(fields, " ") == 4 ? "0 " + fields : fields);
        Assert.notNull(cron.next(Instant.EPOCH.atZone(ZoneOffset.UTC)), "the schedule has no occurrence");
        return cron;
    }

    private static ZoneId parseZone(String text) {
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(text::equalsIgnoreCase)
                    .findFirst()
                    .orElse(text));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
