package dev.platen.diagnostics;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Suggests the closest valid name for a misspelled one. */
public final class NameSuggester {

    static final String PREFIX = "; did you mean \"";

    private NameSuggester() {}

    /**
     * Returns the message suffix {@code ; did you mean "x"?}, or "" if none of {@code candidates} is close to {@code
     * name}.
     */
    public static String suggest(String name, Collection<String> candidates) {
        int maxDistance = Math.min(3, Math.max(1, name.length() / 3));
        return candidates.stream()
                .filter(candidate -> Math.abs(candidate.length() - name.length()) <= maxDistance)
                .filter(candidate -> computeEditDistance(name, candidate) <= maxDistance)
                .min(Comparator.comparingInt((String candidate) -> computeEditDistance(name, candidate))
                        .thenComparing(Comparator.naturalOrder()))
                .map(suggestion -> PREFIX + suggestion + "\"?")
                .orElse("");
    }

    /** Case-insensitive optimal string alignment distance: Levenshtein distance with adjacent transpositions. */
    private static int computeEditDistance(String first, String second) {
        char[] firstChars = first.toLowerCase(Locale.ROOT).toCharArray();
        char[] secondChars = second.toLowerCase(Locale.ROOT).toCharArray();
        int[][] cost = new int[firstChars.length + 1][secondChars.length + 1];
        for (int i = 0; i <= firstChars.length; i++) {
            for (int j = 0; j <= secondChars.length; j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int substitutionCost = cost[i - 1][j - 1] + (firstChars[i - 1] == secondChars[j - 1] ? 0 : 1);
                cost[i][j] = Math.min(substitutionCost, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && firstChars[i - 1] == secondChars[j - 2]
                        && firstChars[i - 2] == secondChars[j - 1]) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[firstChars.length][secondChars.length];
    }
}
