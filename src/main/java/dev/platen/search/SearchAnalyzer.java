package dev.platen.search;

import java.io.Reader;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.charfilter.MappingCharFilter;
import org.apache.lucene.analysis.charfilter.NormalizeCharMap;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ClassUtils;
import org.tartarus.snowball.SnowballStemmer;

/** Splits text into words by Unicode's rules, and indexes each as {@link TermFilter} describes. */
final class SearchAnalyzer extends Analyzer {

    private static final NormalizeCharMap WORD_SEPARATORS = createWordSeparators();

    private final List<Class<? extends SnowballStemmer>> stemmerClasses;

    /** A language for which Snowball has no stemmer is not stemmed. */
    SearchAnalyzer(List<String> languageTags) {
        stemmerClasses = languageTags.stream()
                .flatMap(SearchAnalyzer::findStemmerClass)
                .distinct()
                .toList();
    }

    private static Stream<Class<? extends SnowballStemmer>> findStemmerClass(String languageTag) {
        // The first word, because nb is "Norwegian Bokmål".
        String language = Locale.forLanguageTag(languageTag)
                .getDisplayLanguage(Locale.ENGLISH)
                .replaceFirst(" .*", "");
        String className = "org.tartarus.snowball.ext." + language + "Stemmer";
        ClassLoader loader = SnowballStemmer.class.getClassLoader();
        return ClassUtils.isPresent(className, loader)
                ? Stream.of(ClassUtils.resolveClassName(className, loader).asSubclass(SnowballStemmer.class))
                : Stream.empty();
    }

    /** Unicode's rules would join {@code l'encre}, {@code xsl:template} and {@code max_rows} into one word each. */
    private static NormalizeCharMap createWordSeparators() {
        NormalizeCharMap.Builder separators = new NormalizeCharMap.Builder();
        List.of("'", "’", ":", "_").forEach(character -> separators.add(character, " "));
        return separators.build();
    }

    @Override
    protected Reader initReader(String fieldName, Reader reader) {
        return new MappingCharFilter(WORD_SEPARATORS, reader);
    }

    @Override
    protected TokenStreamComponents createComponents(String fieldName) {
        Tokenizer tokenizer = new StandardTokenizer();
        List<SnowballStemmer> stemmers = stemmerClasses.stream()
                .<SnowballStemmer>map(BeanUtils::instantiateClass)
                .toList();
        return new TokenStreamComponents(tokenizer, new TermFilter(new UnsegmentedScriptFilter(tokenizer), stemmers));
    }
}
