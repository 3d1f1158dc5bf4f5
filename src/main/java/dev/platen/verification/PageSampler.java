package dev.platen.verification;

import dev.platen.render.ResultDocumentPage;
import dev.platen.site.Generation;
import dev.platen.site.PageRequest;
import dev.platen.site.i18n.SupportedLanguages;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.pages.PageFormat;
import dev.platen.site.pages.RequiredRoles;
import dev.platen.site.routing.RouteTable;
import dev.platen.site.routing.RouteTarget;
import dev.platen.sources.PageSources;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.FileDependency;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Orders the pages of a candidate by how likely each is to reveal an error: first those whose files changed, and among
 * those one page for each combination of stylesheets and sources before a second one (stratified sampling). Single-use.
 */
final class PageSampler {

    /** What the refresh changed for a page, in order of priority. */
    private enum Change {
        DEFINITION,
        STYLESHEET,
        NONE
    }

    private record Entry(SampledPage sample, PageDefinition page) {}

    private record RankedEntry(SampledPage sample, Change change, int indexInStratum) {}

    /** {@code omittedCount} is the number of further pages, which exceed the limit or are too expensive. */
    record Sample(List<SampledPage> pages, int omittedCount) {}

    /** Pages that are neither recent nor affected by the refresh take at most a fifth of the sample. */
    private static final int UNAFFECTED_SHARE_DIVISOR = 5;

    private final Generation candidate;
    private final Generation armed;
    private final Set<String> slowPages;
    private final Set<String> changedPaths;

    /** The changed files that are no page's template or stylesheet module, and so may affect any page. */
    private final Set<String> unattributedPaths;

    private final Map<String, Boolean> changedStylesheets = new HashMap<>();
    private final Set<String> fixedUrls = new HashSet<>();
    private final List<Entry> entries = new ArrayList<>();

    /** {@code slowPages} are the files of the pages that are sampled only if the refresh changed them. */
    PageSampler(Generation candidate, Generation armed, Set<String> slowPages) {
        this.candidate = candidate;
        this.armed = armed;
        this.slowPages = slowPages;
        this.changedPaths = Set.copyOf(
                candidate.files().application().findChangedPaths(armed.files().application()));
        this.unattributedPaths = new HashSet<>(changedPaths);
    }

    void addRecentPages(List<SampledPage> requests) {
        for (SampledPage sample : requests) {
            PageRequest request = sample.createRequest(candidate);
            if (request != null) {
                entries.add(new Entry(sample, request.page()));
                Stream.ofNullable(SampledPage.findFixedUrl(request)).forEach(fixedUrls::add);
            }
        }
    }

    /** Omits the URLs that {@link #addRecentPages} has added. */
    void addFixedPages() {
        RouteTable routes = candidate.router().routes();
        SupportedLanguages languages = candidate.settings().languages();
        Map<String, PageDefinition> pages = new TreeMap<>(routes.getPagePaths());
        pages.forEach(this::addFixedPage);
        Set<String> errorPages = new HashSet<>();
        for (int status = 400; status < 600; status++) {
            RouteTarget.ToPage target = routes.findErrorTarget(status);
            if (target != null && errorPages.add(target.page().file())) {
                entries.add(new Entry(new SampledPage.ErrorPage(status), target.page()));
            }
        }
        for (String language : languages.getTags()) {
            if (!language.equals(languages.getDefault())) {
                pages.forEach((path, page) -> addFixedPage("/" + language + path, page));
            }
        }
    }

    private void addFixedPage(String url, PageDefinition page) {
        if (page.roles().equals(RequiredRoles.EVERYONE) && fixedUrls.add(url)) {
            entries.add(new Entry(new SampledPage.Fixed(url), page));
        }
    }

    Sample selectSample(int maxPages) {
        List<RankedEntry> ranked = rankEntries();
        int remainingUnaffectedCount = unattributedPaths.isEmpty() ? maxPages / UNAFFECTED_SHARE_DIVISOR : maxPages;
        List<SampledPage> pages = new ArrayList<>();
        int omittedCount = entries.size() - ranked.size();
        for (RankedEntry entry : ranked) {
            boolean isUnaffected = entry.change() == Change.NONE && !(entry.sample() instanceof SampledPage.Recent);
            if (pages.size() == maxPages || (isUnaffected && remainingUnaffectedCount-- <= 0)) {
                omittedCount++;
            } else if (entry.sample().createRequest(candidate) != null) {
                pages.add(entry.sample());
            }
        }
        return new Sample(pages, omittedCount);
    }

    private List<RankedEntry> rankEntries() {
        Map<List<Object>, Integer> stratumSizes = new HashMap<>();
        List<RankedEntry> ranked = new ArrayList<>();
        Set<String> sampledResultPages = new HashSet<>();
        for (Entry entry : entries) {
            PageDefinition page = entry.page();
            PageSources sources = PageSources.of(candidate, page);
            Change change = classifyChange(page, sources);
            boolean isSampled = ResultDocumentPage.find(candidate, page) == null
                    ? change != Change.NONE || (page.format() == PageFormat.MARKUP && !slowPages.contains(page.file()))
                    // One transformation makes all of the page's documents, and may take minutes.
                    : change != Change.NONE && sampledResultPages.add(page.file());
            if (isSampled) {
                List<Object> stratum = List.of(
                        change == Change.DEFINITION ? page.file() : "",
                        getStylesheets(page),
                        sources.listNames(),
                        Objects.toString(page.document()));
                ranked.add(new RankedEntry(entry.sample(), change, stratumSizes.merge(stratum, 1, Integer::sum)));
            }
        }
        ranked.sort(Comparator.comparing(RankedEntry::change).thenComparingInt(RankedEntry::indexInStratum));
        return ranked;
    }

    private Change classifyChange(PageDefinition page, PageSources sources) {
        unattributedPaths.remove(page.file());
        if (changedPaths.contains(page.file())
                || (page.document() != null && changedPaths.contains(page.document()))
                || sources.hasChangedSince(armed)) {
            return Change.DEFINITION;
        }
        return getStylesheets(page).stream()
                        .anyMatch(path -> changedStylesheets.computeIfAbsent(path, this::hasChangedModule))
                ? Change.STYLESHEET
                : Change.NONE;
    }

    /** Ignores a stylesheet that the page's document names, since finding it would read the document. */
    private List<String> getStylesheets(PageDefinition page) {
        return page.stylesheets().isEmpty() && page.hasTemplate()
                ? candidate.settings().stylesheets()
                : page.stylesheets();
    }

    private boolean hasChangedModule(String stylesheet) {
        List<String> changedModules =
                candidate.xmlCache().getStylesheet(stylesheet, FileAccessScope.PAGE).dependencies().stream()
                        .map(FileDependency::path)
                        .filter(changedPaths::contains)
                        .toList();
        changedModules.forEach(unattributedPaths::remove);
        return !changedModules.isEmpty();
    }
}
