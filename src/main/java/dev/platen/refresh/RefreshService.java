package dev.platen.refresh;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.Generation;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.RefreshCause;
import dev.platen.site.SiteLoader;
import dev.platen.site.files.ApplicationSnapshot;
import dev.platen.xml.saxon.NamePoolLimiter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.stereotype.Component;

/**
 * Loads a generation, runs the {@link RefreshListener}s in {@link RefreshOrder}, and arms it. A rejected refresh never
 * affects the armed generation.
 *
 * <p>Refreshes run off the request path and are serialized by this object's monitor. {@code lastArmed} and {@code
 * lastRejection} are volatile, so reading them never blocks.
 */
@Component
public class RefreshService implements SmartInitializingSingleton {

    private static final Logger log = LoggerFactory.getLogger(RefreshService.class);

    /** A successful refresh. {@code changed} lists the paths that differ from the previous generation. */
    public record ArmedRefresh(
            long generation, Instant at, List<String> changed, CandidateVerifier.@Nullable Summary check) {}

    private record PreparedGeneration(Generation generation, CandidateVerifier.@Nullable Check check) {}

    /** A refresh that failed with {@code problems} and armed no generation. */
    public record RejectedRefresh(Instant at, List<Diagnostic> problems) {}

    private final SiteLoader loader;
    private final ArmedGenerationHolder site;
    private final ObjectProvider<RefreshListener> listeners;
    private final ObjectProvider<ClusterCoordinator> cluster;
    private final ObjectProvider<CandidateVerifier> verifier;
    private final MeterRegistry meters;
    private final Clock clock;
    private volatile @Nullable ArmedRefresh lastArmed;
    private volatile @Nullable RejectedRefresh lastRejection;

    RefreshService(
            SiteLoader loader,
            ArmedGenerationHolder site,
            ObjectProvider<RefreshListener> listeners,
            ObjectProvider<ClusterCoordinator> cluster,
            ObjectProvider<CandidateVerifier> verifier,
            MeterRegistry meters,
            Clock clock) {
        this.loader = loader;
        this.site = site;
        this.listeners = listeners;
        this.cluster = cluster;
        this.verifier = verifier;
        this.meters = meters;
        this.clock = clock;
    }

    /** The initial load runs after all listeners are created and before any port is opened. */
    @Override
    public void afterSingletonsInstantiated() {
        refresh(RefreshCause.START);
    }

    /**
     * Loads the site from the disk and arms it. Every request that starts after this returns uses the new generation.
     *
     * @throws DiagnosticException with all errors, if the refresh is rejected
     */
    @CanIgnoreReturnValue
    public synchronized ArmedRefresh refresh(RefreshCause cause) {
        return refresh(cause, /* force= */ false, loader::readSnapshot);
    }

    /** Like a refresh on request, but arms the generation even if pages fail the {@linkplain CandidateVerifier check}. */
    public synchronized ArmedRefresh forceRefresh() {
        return refresh(RefreshCause.REQUEST, /* force= */ true, loader::readSnapshot);
    }

    /**
     * Refreshes only if the files on the disk have {@code digest}. Otherwise nothing is compiled and no migration runs.
     *
     * @return whether the digest matched
     * @throws DiagnosticException with all errors, if the refresh is rejected
     */
    public synchronized boolean refreshIfDigestMatches(String digest) {
        ApplicationSnapshot files = loader.readSnapshot(site.getGeneration());
        if (!files.getDigest().equals(digest)) {
            return false;
        }
        refresh(RefreshCause.FOLLOW, /* force= */ false, previous -> files);
        return true;
    }

    /** Reloads the armed snapshot, ignoring the disk. Runs no migration and notifies no other node. */
    synchronized void reloadArmedFiles() {
        List<Diagnostic> currentDiagnostics = getCurrentDiagnostics();
        refresh(
                RefreshCause.SAVE,
                /* force= */ false,
                previous -> site.getGeneration().files().application());
        if (!currentDiagnostics.isEmpty()) {
            lastRejection = new RejectedRefresh(clock.instant(), currentDiagnostics);
        }
    }

    @CanIgnoreReturnValue
    private ArmedRefresh refresh(
            RefreshCause cause, boolean force, Function<@Nullable Generation, ApplicationSnapshot> files) {
        long startNanos = System.nanoTime();
        Timer.Sample timerSample = Timer.start(meters);
        Generation previous = site.isLoaded() ? site.getGeneration() : null;
        String outcome = "refused";
        try {
            PreparedGeneration prepared = NamePoolLimiter.runUnlimited(() ->
                    prepareCandidate(loader.loadCandidate(files.apply(previous), previous, cause), previous, force));
            ArmedRefresh armed = armGeneration(prepared, previous);
            cluster.ifAvailable(coordinator -> coordinator.onArmed(prepared.generation(), cause, startNanos));
            outcome = "armed";
            return armed;
        } catch (DiagnosticException e) {
            lastRejection = new RejectedRefresh(clock.instant(), e.getDiagnostics());
            if (previous != null) {
                log.warn("Refresh rejected; generation {} remains armed:\n{}", previous.number(), e.formatWithTraces());
            }
            throw e;
        } finally {
            if (!outcome.equals("armed")) {
                getOrderedListeners().forEach(RefreshListener::onRejected);
            }
            timerSample.stop(meters.timer("platen.refresh", "outcome", outcome));
        }
    }

    private PreparedGeneration prepareCandidate(
            GenerationCandidate candidate, @Nullable Generation previous, boolean force) {
        List<RefreshListener> orderedListeners = getOrderedListeners();
        orderedListeners.forEach(listener -> listener.validate(candidate));
        candidate.throwIfInvalid();
        CandidateVerifier pageVerifier = verifier.getIfAvailable();
        CandidateVerifier.Check check =
                pageVerifier == null || previous == null ? null : pageVerifier.startCheck(candidate, previous, force);
        if (check != null) {
            check.checkBeforeMigrations();
            candidate.throwIfInvalid();
        }
        for (RefreshListener listener : orderedListeners) {
            listener.prepare(candidate);
            candidate.throwIfInvalid();
        }
        if (check != null) {
            check.checkAfterMigrations();
            candidate.throwIfInvalid();
        }
        return new PreparedGeneration(candidate.getGeneration(), check);
    }

    /** Resolved on each refresh, because a command registers its listeners after the context has started. */
    private List<RefreshListener> getOrderedListeners() {
        return listeners.stream()
                .sorted(Comparator.comparing(RefreshListener::getOrder))
                .toList();
    }

    private ArmedRefresh armGeneration(PreparedGeneration prepared, @Nullable Generation previous) {
        Generation generation = prepared.generation();
        ApplicationSnapshot previousSnapshot =
                previous == null ? ApplicationSnapshot.EMPTY : previous.files().application();
        ArmedRefresh armed = new ArmedRefresh(
                generation.number(),
                clock.instant(),
                generation.files().application().findChangedPaths(previousSnapshot),
                null);
        site.arm(generation);
        lastArmed = armed;
        getOrderedListeners().forEach(listener -> listener.onArmed(generation));
        if (previous != null) {
            log.info(
                    "Armed generation {}; files changed: {}",
                    armed.generation(),
                    armed.changed().size());
        }
        return prepared.check() == null
                ? armed
                : new ArmedRefresh(
                        armed.generation(),
                        armed.at(),
                        armed.changed(),
                        prepared.check().onArmed());
    }

    public ArmedRefresh getLastArmed() {
        return requireNonNull(lastArmed, "No site is loaded yet");
    }

    /** Returns the errors of the latest refresh, or an empty list if it succeeded. */
    public List<Diagnostic> getCurrentDiagnostics() {
        RejectedRefresh rejection = lastRejection;
        return rejection == null || rejection.at().isBefore(getLastArmed().at()) ? List.of() : rejection.problems();
    }

    /** Returns the latest rejection, even if a later refresh succeeded; compare its time with {@link #getLastArmed}. */
    public @Nullable RejectedRefresh getLastRejection() {
        return lastRejection;
    }
}
