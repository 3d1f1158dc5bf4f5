package dev.platen.headless;

/** Formats a count with an English noun, for the summary lines of commands. */
public final class Pluralizer {

    private Pluralizer() {}

    public static String formatCount(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
