package dev.platen.export;

import dev.platen.headless.Pluralizer;
import java.io.PrintStream;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The warnings and errors of an export, deduplicated and sorted. Not thread-safe. */
final class ExportReport {

    private final Set<String> notes = new TreeSet<>();
    private final Set<String> skipped = new TreeSet<>();
    private final Set<String> brokenLinks = new TreeSet<>();
    private final Set<String> failures = new TreeSet<>();

    /** Reports a file that was written, but behaves differently on a static host. */
    void addNote(String message) {
        notes.add("note: " + message);
    }

    /** Reports a path that needs a running server. */
    void addSkipped(String path, String reason) {
        skipped.add("skipped: " + path + " " + reason);
    }

    void addBrokenLink(String path, String reason, String linkedFrom) {
        brokenLinks.add("broken link: " + path + " " + reason + " Linked from " + linkedFrom);
    }

    void addFailure(String message) {
        failures.add(message);
    }

    /** Whether every file that belongs to the site was written. */
    boolean isComplete() {
        return failures.isEmpty();
    }

    boolean isClean() {
        return isComplete() && brokenLinks.isEmpty();
    }

    void print(PrintStream out) {
        Stream.of(notes, skipped, brokenLinks, failures).flatMap(Set::stream).forEach(out::println);
    }

    String formatSummary() {
        return skipped.size() + " skipped, " + Pluralizer.formatCount(brokenLinks.size(), "broken link") + ", "
                + Pluralizer.formatCount(failures.size(), "problem");
    }
}
