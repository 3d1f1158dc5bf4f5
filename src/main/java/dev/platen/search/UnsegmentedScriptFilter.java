package dev.platen.search;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/**
 * Splits a run of Katakana, Thai, Lao, Khmer or Myanmar into grapheme clusters. These scripts have no spaces between
 * words, and the tokenizer splits only Han and Hiragana.
 */
final class UnsegmentedScriptFilter extends TokenFilter {

    private static final String KATAKANA = StandardTokenizer.TOKEN_TYPES[StandardTokenizer.KATAKANA];
    private static final String SOUTHEAST_ASIAN = StandardTokenizer.TOKEN_TYPES[StandardTokenizer.SOUTHEAST_ASIAN];
    private static final Pattern GRAPHEME_CLUSTER = Pattern.compile("\\X");

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final OffsetAttribute offset = addAttribute(OffsetAttribute.class);
    private final PositionIncrementAttribute positionIncrement = addAttribute(PositionIncrementAttribute.class);
    private final TypeAttribute type = addAttribute(TypeAttribute.class);
    private final Matcher cluster = GRAPHEME_CLUSTER.matcher("");
    private boolean splitting;
    private int runOffset;

    UnsegmentedScriptFilter(TokenStream input) {
        super(input);
    }

    @Override
    public boolean incrementToken() throws IOException {
        while (!(splitting && cluster.find())) {
            if (!input.incrementToken()) {
                return false;
            }
            splitting = type.type().equals(KATAKANA) || type.type().equals(SOUTHEAST_ASIAN);
            if (!splitting) {
                return true;
            }
            cluster.reset(term.toString());
            runOffset = offset.startOffset();
        }
        term.setEmpty().append(cluster.group());
        offset.setOffset(runOffset + cluster.start(), runOffset + cluster.end());
        positionIncrement.setPositionIncrement(1);
        return true;
    }

    @Override
    public void reset() throws IOException {
        super.reset();
        splitting = false;
    }
}
