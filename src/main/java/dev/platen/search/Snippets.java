package dev.platen.search;

import dev.platen.search.SearchResult.Fragment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.lucene.search.Matches;
import org.apache.lucene.search.MatchesIterator;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/**
 * Builds snippets from the offsets in the index. Lucene's highlighters would load the entire text of each document, and
 * analyze it again for a prefix.
 */
final class Snippets {

    /** In characters, without the ellipses. */
    static final int MAX_LENGTH = 240;

    /** The context before the first match, and the least after the last. */
    private static final int CONTEXT_LENGTH = 50;

    /** Further matches in a document are not considered. */
    private static final int MAX_MATCH_COUNT = 200;

    /** The range of the text that {@code clause} matches. */
    record Match(int start, int end, Query clause) {}

    private Snippets() {}

    /** Returns the matches from the start of the first passage that matches the most clauses. */
    static List<Match> findBestMatches(@Nullable Matches documentMatches) throws IOException {
        MatchesIterator iterator = documentMatches == null ? null : documentMatches.getMatches(IndexFields.TEXT);
        List<Match> matches = new ArrayList<>();
        while (iterator != null && matches.size() < MAX_MATCH_COUNT && iterator.next()) {
            Match match = new Match(iterator.startOffset(), iterator.endOffset(), iterator.getQuery());
            // A word and its stems match the same range.
            if (matches.isEmpty() || !matches.get(matches.size() - 1).equals(match)) {
                matches.add(match);
            }
        }
        int bestIndex = 0;
        int bestClauseCount = 0;
        Set<Query> clauses = Collections.newSetFromMap(new IdentityHashMap<>(4));
        for (int first = 0; first < matches.size(); first++) {
            int passageEnd = matches.get(first).start() + MAX_LENGTH - 2 * CONTEXT_LENGTH;
            clauses.clear();
            for (int i = first; i < matches.size() && matches.get(i).start() < passageEnd; i++) {
                clauses.add(matches.get(i).clause());
            }
            if (clauses.size() > bestClauseCount) {
                bestIndex = first;
                bestClauseCount = clauses.size();
            }
        }
        return matches.subList(bestIndex, matches.size());
    }

    /** {@code chunk} is the text from {@code chunkOffset}. Without matches, the snippet is the start of the text. */
    static List<Fragment> createSnippet(String chunk, int chunkOffset, List<Match> matches) {
        int firstMatchIndex = matches.isEmpty() ? 0 : matches.get(0).start() - chunkOffset;
        int start = findStart(chunk, firstMatchIndex);
        int end = findEnd(chunk, start);
        List<Fragment> fragments = new ArrayList<>();
        if (chunkOffset + start > 0) {
            fragments.add(new Fragment("… ", false));
        }
        int index = start;
        for (Match match : matches) {
            // The matches of different clauses may overlap.
            int markStart = Math.max(index, match.start() - chunkOffset);
            int markEnd = Math.min(end, match.end() - chunkOffset);
            if (markStart < markEnd) {
                fragments.add(new Fragment(chunk.substring(index, markStart), false));
                fragments.add(new Fragment(chunk.substring(markStart, markEnd), true));
                index = markEnd;
            }
        }
        fragments.add(new Fragment(chunk.substring(index, end) + (end < chunk.length() ? " …" : ""), false));
        return fragments;
    }

    private static int findStart(String chunk, int firstMatchIndex) {
        int start = firstMatchIndex - CONTEXT_LENGTH;
        if (start <= 0) {
            return 0;
        }
        int spaceIndex = chunk.indexOf(' ', start);
        return spaceIndex >= 0 && spaceIndex < firstMatchIndex ? spaceIndex + 1 : alignToCodePoint(chunk, start);
    }

    private static int findEnd(String chunk, int start) {
        int end = start + MAX_LENGTH;
        if (end >= chunk.length()) {
            return chunk.length();
        }
        int spaceIndex = chunk.lastIndexOf(' ', end);
        return spaceIndex > end - CONTEXT_LENGTH ? spaceIndex : alignToCodePoint(chunk, end);
    }

    private static int alignToCodePoint(String text, int index) {
        return Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }
}
