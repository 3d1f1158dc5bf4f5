package dev.platen.search;

import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.queryparser.simple.SimpleQueryParser;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.QueryBuilder;
import org.jspecify.annotations.Nullable;

/** Parses any text as a query: all words are required, with {@code "a phrase"}, {@code -word}, {@code a | b} and {@code prefix*}. */
final class SearchQueryParser extends SimpleQueryParser {

    /** Further characters are ignored, which bounds the number of clauses and their nesting. */
    static final int MAX_QUERY_LENGTH = 256;

    /** A shorter prefix would expand to a large part of the index's terms. */
    private static final int MIN_PREFIX_LENGTH = 3;

    private static final Pattern TYPOGRAPHIC_QUOTES = Pattern.compile("[“”„«»]");
    private static final Pattern SPACES = Pattern.compile("\\h+");

    /** Matches a hyphen that is punctuation, which would otherwise exclude the next word. */
    private static final Pattern DASH = Pattern.compile("(?<!\\S)-+(?!\\S)");

    /** Scripts without spaces, in which each character is a token. */
    private static final Pattern UNSEGMENTED_SCRIPT = Pattern.compile(
            "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}]");

    private final QueryBuilder unstemmed;

    /** {@code fieldWeights} has the boost of each field that is searched. */
    SearchQueryParser(Analyzer stemmingAnalyzer, Analyzer unstemmedAnalyzer, Map<String, Float> fieldWeights) {
        super(
                stemmingAnalyzer,
                fieldWeights,
                WHITESPACE_OPERATOR | PHRASE_OPERATOR | NOT_OPERATOR | OR_OPERATOR | PREFIX_OPERATOR);
        unstemmed = new QueryBuilder(unstemmedAnalyzer);
        setDefaultOperator(Occur.MUST);
    }

    @Override
    public Query parse(String text) {
        String query = text.substring(0, Math.min(text.length(), MAX_QUERY_LENGTH));
        query = TYPOGRAPHIC_QUOTES.matcher(query).replaceAll("\"");
        query = SPACES.matcher(query).replaceAll(" ");
        return super.parse(DASH.matcher(query).replaceAll(""));
    }

    @Override
    protected @Nullable Query newDefaultQuery(String text) {
        return UNSEGMENTED_SCRIPT.matcher(text).find()
                ? newPhraseQuery(text, 0)
                : searchFields(field -> createBooleanQuery(field, text, Occur.MUST));
    }

    @Override
    protected @Nullable Query newPhraseQuery(String text, int slop) {
        return searchFields(field -> unstemmed.createPhraseQuery(field, text));
    }

    @Override
    protected @Nullable Query newPrefixQuery(String text) {
        if (UNSEGMENTED_SCRIPT.matcher(text).find()) {
            return newPhraseQuery(text, 0);
        }
        return searchFields(field -> unstemmed.createBooleanQuery(field, text) instanceof TermQuery word
                        && word.getTerm().text().length() >= MIN_PREFIX_LENGTH
                ? new PrefixQuery(word.getTerm())
                : createBooleanQuery(field, text, Occur.MUST));
    }

    /** Returns null if the text has no word. */
    private @Nullable Query searchFields(Function<String, @Nullable Query> createQuery) {
        BooleanQuery.Builder anyField = new BooleanQuery.Builder();
        weights.forEach((field, weight) -> {
            Query query = createQuery.apply(field);
            if (query != null) {
                anyField.add(new BoostQuery(query, weight), Occur.SHOULD);
            }
        });
        return simplify(anyField.build());
    }
}
