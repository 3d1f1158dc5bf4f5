package dev.platen.diagnostics;

import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Removes from a library's error message the text that may come from a request. */
final class ValueMasker {

    private static final String MASK = "…";

    /** Greedy, because a quoted value may itself contain quotation marks, and may be truncated or converted. */
    private static final List<Pattern> QUOTED_TEXT =
            List.of(Pattern.compile("(?s)\".*\""), Pattern.compile("(?s)\\{.*}"), Pattern.compile("(?s)(?<!\\w)'.*'"));

    /** Numbers, paths, URLs and addresses, which messages do not quote. */
    private static final Pattern UNQUOTED_VALUE = Pattern.compile("(?<!\\S)(?=[^\\s\\d/@%]*+[\\d/@%])\\S++");

    private static final int MAX_MESSAGE_LENGTH = 2_000;

    private ValueMasker() {}

    /** Masks {@code knownValues} and all quoted text, except a suggested name, which comes from the site. */
    static String maskValues(String message, Collection<String> knownValues) {
        int suggestionIndex = message.lastIndexOf(NameSuggester.PREFIX);
        String suggestion = suggestionIndex < 0 ? "" : message.substring(suggestionIndex);
        if (!suggestion.matches(Pattern.quote(NameSuggester.PREFIX) + "[\\w.-]+\"\\?")) {
            suggestion = "";
        }
        String text = message.substring(0, message.length() - suggestion.length());
        if (text.length() > MAX_MESSAGE_LENGTH) {
            text = text.substring(0, MAX_MESSAGE_LENGTH) + "\"}'"; // Closes any quotation.
        }
        text = maskQuotedText(text);
        for (String value : knownValues.stream()
                .map(known -> known.strip().replaceAll("\\s+", " "))
                .filter(known -> !known.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()) {
            text = text.replaceAll("(?iu)(?<![\\p{L}$])" + Pattern.quote(value) + "(?!\\p{L})", MASK);
        }
        return UNQUOTED_VALUE.matcher(text).replaceAll(MASK) + suggestion;
    }

    /** Matches each kind of quotation in the original text, since masking one kind could remove the end of another. */
    private static String maskQuotedText(String text) {
        BitSet quoted = new BitSet();
        QUOTED_TEXT.stream()
                .flatMap(pattern -> pattern.matcher(text).results())
                .forEach(match -> quoted.set(match.start(), match.end()));
        StringBuilder masked = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            if (!quoted.get(index)) {
                masked.append(text.charAt(index));
            } else if (!quoted.get(index + 1)) {
                masked.append(MASK);
            }
        }
        return masked.toString();
    }
}
