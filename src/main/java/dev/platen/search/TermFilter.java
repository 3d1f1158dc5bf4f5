package dev.platen.search;

import com.ibm.icu.text.Normalizer2;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.tartarus.snowball.SnowballStemmer;

/**
 * Replaces each word with its folded form, followed at the same position by its stem in each language. A document
 * therefore needs no declared language, and may mix several.
 */
final class TermFilter extends TokenFilter {

    /** Generic accents, and the vowel points of Hebrew and Arabic. Other scripts' marks distinguish words. */
    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036F\\u0591-\\u05C7\\u064B-\\u0652]");

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final PositionIncrementAttribute positionIncrement = addAttribute(PositionIncrementAttribute.class);
    private final List<SnowballStemmer> stemmers;
    private final List<String> pendingStems = new ArrayList<>();

    TermFilter(TokenStream input, List<SnowballStemmer> stemmers) {
        super(input);
        this.stemmers = stemmers;
    }

    @Override
    public boolean incrementToken() throws IOException {
        if (!pendingStems.isEmpty()) {
            term.setEmpty().append(pendingStems.remove(pendingStems.size() - 1));
            positionIncrement.setPositionIncrement(0);
            return true;
        }
        if (!input.incrementToken()) {
            return false;
        }
        String lowerCase = foldCase(term.toString());
        String folded = removeAccents(lowerCase);
        for (int i = 0; i < stemmers.size(); i++) {
            // Stemmers rely on accents, but a query may omit them, so both spellings are stemmed.
            addStem(i, lowerCase);
            if (!folded.equals(lowerCase)) {
                addStem(i, folded);
            }
        }
        term.setEmpty().append(folded);
        return true;
    }

    /** The prefix keeps a stem apart from words, and from the stems of other languages. */
    private void addStem(int stemmerIndex, String word) {
        SnowballStemmer stemmer = stemmers.get(stemmerIndex);
        stemmer.setCurrent(word);
        stemmer.stem();
        String stem = "#" + (char) ('A' + stemmerIndex) + removeAccents(stemmer.getCurrent());
        if (!pendingStems.contains(stem)) {
            pendingStems.add(stem);
        }
    }

    @Override
    public void reset() throws IOException {
        super.reset();
        pendingStems.clear();
    }

    private static String foldCase(String word) {
        return isAscii(word)
                ? word.toLowerCase(Locale.ROOT)
                : Normalizer2.getNFKCCasefoldInstance().normalize(word);
    }

    private static String removeAccents(String word) {
        if (isAscii(word)) {
            return word;
        }
        String decomposed = Normalizer2.getNFDInstance().normalize(word);
        char[] letters = Normalizer2.getNFCInstance()
                .normalize(ACCENTS.matcher(decomposed).replaceAll(""))
                .toCharArray();
        // Letters such as ø and æ have no decomposition. One expands to at most four characters.
        char[] folded = new char[4 * letters.length];
        return new String(folded, 0, ASCIIFoldingFilter.foldToASCII(letters, 0, folded, 0, letters.length));
    }

    private static boolean isAscii(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (word.charAt(i) > 0x7F) {
                return false;
            }
        }
        return true;
    }
}
