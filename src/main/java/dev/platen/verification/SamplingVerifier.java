package dev.platen.verification;

import dev.platen.refresh.CandidateVerifier;
import dev.platen.render.DedicatedRenderer;
import dev.platen.render.PagePipeline;
import dev.platen.render.cache.PageCache;
import dev.platen.site.Generation;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.RefreshCause;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.stereotype.Component;

/** Decides whether and how a candidate is checked. Called only by the refresh service, one refresh at a time. */
@Component
@ConditionalOnWebApplication
class SamplingVerifier implements CandidateVerifier {

    /** Well below the time for which the node that was asked to refresh waits for the others. */
    private static final Duration FOLLOWER_TIMEOUT = Duration.ofMillis(500);

    private final VerificationProperties properties;
    private final RecentPages recentPages;
    private final PagePipeline pipeline;
    private final DedicatedRenderer.Factory renderers;
    private final PageCache pageCache;
    private final Set<String> slowPages = new HashSet<>();

    SamplingVerifier(
            VerificationProperties properties,
            RecentPages recentPages,
            PagePipeline pipeline,
            DedicatedRenderer.Factory renderers,
            PageCache pageCache) {
        this.properties = properties;
        this.recentPages = recentPages;
        this.pipeline = pipeline;
        this.renderers = renderers;
        this.pageCache = pageCache;
    }

    /**
     * A save in dev mode is not checked, because the author is shown the page itself, and its migrations are not
     * applied. A follower cannot reject, because the cluster would then serve two versions.
     */
    @Override
    public @Nullable Check startCheck(GenerationCandidate candidate, Generation armed, boolean force) {
        recentPages.retainTemplates(armed);
        slowPages.removeIf(file -> armed.files().getVersion(file) == null);
        if (properties.maxPages() == 0 || candidate.getCause() == RefreshCause.SAVE || armed.staticDirectory()) {
            return null;
        }
        PageSampler sampler = new PageSampler(candidate.getGeneration(), armed, slowPages);
        sampler.addRecentPages(recentPages.listRequests());
        CandidateCheck.Mode mode = force ? CandidateCheck.Mode.WARN : CandidateCheck.Mode.REJECT;
        Duration timeout = properties.timeout();
        if (candidate.getCause() == RefreshCause.FOLLOW) {
            mode = CandidateCheck.Mode.WARM_UP;
            timeout = Collections.min(List.of(timeout, FOLLOWER_TIMEOUT));
        } else {
            sampler.addFixedPages();
        }
        // A new renderer, because a rejected candidate has the same generation number as the next one.
        TrialRenderer trials = new TrialRenderer(pipeline, renderers.createRenderer());
        return new CandidateCheck(
                new CandidateCheck.Context(trials, pageCache, slowPages),
                candidate,
                armed,
                sampler.selectSample(properties.maxPages()),
                mode,
                timeout);
    }
}
