package dev.platen.refresh;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.site.Generation;
import dev.platen.site.GenerationCandidate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Renders pages on a valid candidate before it is armed. The bean is absent if there is no web server. */
public interface CandidateVerifier {

    /**
     * Returns null if {@code candidate} is not to be checked.
     *
     * @param force whether a page that newly fails is only a warning
     */
    @Nullable
    Check startCheck(GenerationCandidate candidate, Generation armed, boolean force);

    /** The check of one candidate. Its methods are called in this order, and report errors to the candidate. */
    interface Check {

        /** Checks the pages that do not read the database, so that their errors prevent the migrations. */
        void checkBeforeMigrations();

        void checkAfterMigrations();

        /** Called after the listeners, once the candidate is armed. */
        Summary onArmed();
    }

    /**
     * The result of a check that did not reject its candidate.
     *
     * @param checked the number of pages that were rendered
     * @param skipped the number of pages that were not, because of a limit or an unavailable source
     * @param warnings the errors of pages that fail on the armed generation
     */
    record Summary(
            int checked,
            int skipped,
            @JsonInclude(NON_EMPTY) List<Diagnostic> warnings) {}
}
