package dev.platen.cluster;

import dev.platen.sources.SourceChange;
import java.util.List;
import java.util.Set;

/** One action on one source. It is idempotent: applying it once covers any number of earlier requests. */
record SourceChangeKey(SourceChange.Action action, String source) {

    static final SourceChangeKey ALL_SQL = new SourceChangeKey(SourceChange.Action.INVALIDATE_ALL, "");

    static List<SourceChangeKey> of(SourceChange change) {
        return change.action() == SourceChange.Action.INVALIDATE_ALL
                ? List.of(ALL_SQL)
                : change.names().stream()
                        .map(name -> new SourceChangeKey(change.action(), name))
                        .toList();
    }

    SourceChange toChange() {
        return new SourceChange(action, Set.of(source));
    }
}
