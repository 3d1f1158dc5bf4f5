package dev.platen.verification;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.forms.FormInputProvider;
import dev.platen.refresh.CandidateVerifier;
import dev.platen.render.ResultDocumentPage;
import dev.platen.render.cache.PageCache;
import dev.platen.site.Generation;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.PageRequest;
import dev.platen.site.pages.PageFormat;
import dev.platen.sources.PageSources;
import dev.platen.verification.TrialRenderer.Cancelled;
import dev.platen.verification.TrialRenderer.Failed;
import dev.platen.verification.TrialRenderer.Rendered;
import dev.platen.verification.TrialRenderer.Result;
import dev.platen.verification.TrialRenderer.Unavailable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The check of one candidate. It renders one page at a time, and renders a page on the armed generation only if it
 * fails on the candidate. Confined to the refreshing thread.
 */
final class CandidateCheck implements CandidateVerifier.Check {

    private static final Logger log = LoggerFactory.getLogger(CandidateCheck.class);

    /** A page whose data takes longer is retried after the others, so that it cannot use up their time. */
    private static final Duration FIRST_SOURCE_WAIT = Duration.ofMillis(250);

    private static final Duration SLOW_RENDER_TIME = Duration.ofSeconds(1);
    private static final long MAX_RETAINED_BYTES = 4 << 20;

    /** What a failure on the candidate leads to. */
    enum Mode {
        REJECT,
        WARN,
        /** Nothing: the pages are rendered only to fill the caches. */
        WARM_UP
    }

    /**
     * The collaborators of a check.
     *
     * @param slowPages the files of the pages that were slow when they were last checked; updated by the check
     */
    record Context(TrialRenderer trials, PageCache pageCache, Set<String> slowPages) {}

    private final Context context;
    private final GenerationCandidate candidate;
    private final Generation armed;
    private final Mode mode;
    private final Duration timeout;
    private final List<SampledPage> pagesWithoutDatabase = new ArrayList<>();
    private final List<SampledPage> pagesWithDatabase = new ArrayList<>();
    private final int totalCount;

    /** Each map has the first error at each location. */
    private final Map<String, Diagnostic> regressions = new LinkedHashMap<>();

    private final Map<String, Diagnostic> warnings = new LinkedHashMap<>();

    /** The locations of the {@code regressions} that name no URL. One that does replaces them. */
    private final Set<String> maskedLocations = new HashSet<>();

    private final List<Rendered> cacheablePages = new ArrayList<>();
    private long retainedBytes;
    private Duration elapsedTime = Duration.ZERO;
    private int checkedCount;

    CandidateCheck(
            Context context,
            GenerationCandidate candidate,
            Generation armed,
            PageSampler.Sample sample,
            Mode mode,
            Duration timeout) {
        this.context = context;
        this.candidate = candidate;
        this.armed = armed;
        this.mode = mode;
        this.timeout = timeout;
        this.totalCount = sample.pages().size() + sample.omittedCount();
        // Slow pages come last, so that they cannot use up the time of the others.
        for (SampledPage page : sample.pages().stream()
                .sorted(Comparator.comparing(this::isSlow))
                .toList()) {
            PageRequest request = page.createRequest(candidate.getGeneration());
            boolean readsDatabase = request != null
                    && PageSources.of(request.generation(), request.page()).readsDatabase();
            (readsDatabase ? pagesWithDatabase : pagesWithoutDatabase).add(page);
        }
    }

    private boolean isSlow(SampledPage page) {
        PageRequest request = page.createRequest(candidate.getGeneration());
        return request != null
                && (request.page().format() != PageFormat.MARKUP
                        || ResultDocumentPage.find(request) != null
                        || context.slowPages().contains(request.page().file()));
    }

    @Override
    public void checkBeforeMigrations() {
        checkPages(pagesWithoutDatabase, pagesWithDatabase.isEmpty() ? timeout : timeout.dividedBy(2));
    }

    @Override
    public void checkAfterMigrations() {
        Duration half = timeout.dividedBy(2);
        checkPages(pagesWithDatabase, elapsedTime.compareTo(half) < 0 ? timeout.minus(elapsedTime) : half);
    }

    private void checkPages(List<SampledPage> pages, Duration budget) {
        long startNanos = System.nanoTime();
        long deadlineNanos = startNanos + budget.toNanos();
        Duration firstWait = FIRST_SOURCE_WAIT.compareTo(budget) < 0 ? FIRST_SOURCE_WAIT : budget;
        List<SampledPage> deferredPages = new ArrayList<>();
        for (SampledPage page : pages) {
            if (System.nanoTime() - deadlineNanos < 0 && !tryCheckPage(page, firstWait, deadlineNanos)) {
                deferredPages.add(page);
            }
        }
        for (SampledPage page : deferredPages) {
            if (System.nanoTime() - deadlineNanos < 0 && !tryCheckPage(page, budget, deadlineNanos)) {
                log.debug("A page was not checked, because one of its sources is unavailable");
            }
        }
        elapsedTime = elapsedTime.plusNanos(System.nanoTime() - startNanos);
        if (mode == Mode.REJECT) {
            regressions.values().forEach(candidate::report);
        }
    }

    /** Returns false if a source is unavailable. */
    private boolean tryCheckPage(SampledPage page, Duration maxSourceWait, long deadlineNanos) {
        PageRequest request = page.createRequest(candidate.getGeneration());
        if (request == null) {
            return true;
        }
        Result result = renderTrial(request, maxSourceWait, Duration.ofNanos(deadlineNanos - System.nanoTime()));
        if (result instanceof Unavailable) {
            return false;
        }
        if (result instanceof Cancelled) {
            return true;
        }
        checkedCount++;
        if (result instanceof Rendered rendered) {
            recordRenderTime(request, rendered.renderTime());
            retainForCache(page, rendered);
        } else if (result instanceof Failed failed && mode != Mode.WARM_UP) {
            recordFailure(page, request, failed);
        }
        return true;
    }

    /**
     * A page runs to its own timeout, so that an endless loop is an error. {@code remainingTime} applies instead if the
     * result is ignored, or if the page has result documents, whose timeout is minutes.
     */
    private Result renderTrial(PageRequest request, Duration maxSourceWait, Duration remainingTime) {
        boolean isLimited = mode == Mode.WARM_UP || ResultDocumentPage.find(request) != null;
        return context.trials().renderTrial(request, maxSourceWait, isLimited ? remainingTime : null);
    }

    /** A transformation that is cancelled well after the time at which the candidate failed counts as rendered. */
    private boolean rendersOnArmedGeneration(SampledPage page, Failed failed) {
        PageRequest request = page.createRequest(armed);
        if (request == null) {
            return false;
        }
        Result result = renderTrial(
                request, timeout, failed.renderTime().multipliedBy(2).plus(SLOW_RENDER_TIME));
        return result instanceof Rendered || result instanceof Cancelled;
    }

    private void recordRenderTime(PageRequest request, Duration renderTime) {
        if (renderTime.compareTo(SLOW_RENDER_TIME) > 0) {
            context.slowPages().add(request.page().file());
        } else {
            context.slowPages().remove(request.page().file());
        }
    }

    private void retainForCache(SampledPage page, Rendered rendered) {
        PageRequest request = rendered.input().request();
        int byteCount = rendered.page().getBody().length;
        if (page instanceof SampledPage.Recent
                && !FormInputProvider.hasForms(request.generation(), request.page())
                && retainedBytes + byteCount <= MAX_RETAINED_BYTES) {
            retainedBytes += byteCount;
            cacheablePages.add(rendered);
        }
    }

    private void recordFailure(SampledPage page, PageRequest request, Failed failed) {
        Diagnostic error = failed.error().getDiagnostics().get(0);
        String location = error.withMessage("").toString();
        String url = SampledPage.findFixedUrl(request);
        if (regressions.containsKey(location) && (url == null || !maskedLocations.contains(location))) {
            return;
        }
        boolean isRegression = rendersOnArmedGeneration(page, failed);
        if (!isRegression) {
            // A page that timed out only on the candidate must be checked again in the next refresh.
            recordRenderTime(request, failed.renderTime());
            if (warnings.containsKey(location)) {
                return;
            }
        } else if (url == null) {
            maskedLocations.add(location);
        } else {
            maskedLocations.remove(location);
        }
        log.warn("{} fails on the new generation: {}", request.localizedPath().path(), error.formatWithTrace());
        if (url == null && page instanceof SampledPage.Recent) {
            error = failed.error()
                    .getDiagnosticsWithoutValues(request.arguments().listValues())
                    .get(0);
        }
        String name = url == null ? request.page().file() : "GET " + url;
        Map<String, Diagnostic> errors = isRegression ? regressions : warnings;
        errors.put(
                location,
                error.withMessage(
                        name + (isRegression ? " would no longer render: " : " does not render: ") + error.message()));
    }

    @Override
    public CandidateVerifier.Summary onArmed() {
        cacheablePages.forEach(rendered -> context.pageCache().putIfCacheable(rendered.input(), rendered.page()));
        regressions.forEach(warnings::put);
        return new CandidateVerifier.Summary(checkedCount, totalCount - checkedCount, List.copyOf(warnings.values()));
    }
}
