package dev.platen.xml.saxon;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.ibm.icu.text.DateFormatSymbols;
import com.ibm.icu.text.RuleBasedNumberFormat;
import com.ibm.icu.util.ULocale;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.sf.saxon.expr.number.AbstractNumberer;
import net.sf.saxon.lib.LocalizerFactory;
import net.sf.saxon.lib.Numberer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Localizes {@code format-date} and {@code format-integer} with ICU. Saxon-HE supports only English. */
final class IcuNumberer extends AbstractNumberer {

    private final ULocale locale;
    private final DateFormatSymbols symbols;

    private IcuNumberer(ULocale locale) {
        this.locale = locale;
        this.symbols = DateFormatSymbols.getInstance(locale);
    }

    /** Null means that the requested language is supported. */
    @Override
    public @Nullable Locale defaultedLocale() {
        return null;
    }

    @Override
    public String monthName(int month, int minWidth, int maxWidth) {
        return fitToWidth(symbols.getMonths()[month - 1], symbols.getShortMonths()[month - 1], minWidth, maxWidth);
    }

    @Override
    public String dayName(int day, int minWidth, int maxWidth) {
        // XPath counts from Monday, ICU from Sunday.
        int index = day % 7 + 1;
        return fitToWidth(symbols.getWeekdays()[index], symbols.getShortWeekdays()[index], minWidth, maxWidth);
    }

    @Override
    protected String ordinalSuffix(String ordinalParam, long number) {
        return new RuleBasedNumberFormat(locale, RuleBasedNumberFormat.ORDINAL)
                .format(number)
                .replaceFirst("^.*\\p{Nd}", "");
    }

    @Override
    public String toWords(String cardinal, long number) {
        return new RuleBasedNumberFormat(locale, RuleBasedNumberFormat.SPELLOUT).format(number);
    }

    @Override
    public String toOrdinalWords(String ordinalParam, long number, int wordCase) {
        RuleBasedNumberFormat format = new RuleBasedNumberFormat(locale, RuleBasedNumberFormat.SPELLOUT);
        Stream.of("%spellout-ordinal", "%spellout-ordinal-masculine")
                .filter(List.of(format.getRuleSetNames())::contains)
                .findFirst()
                .ifPresent(format::setDefaultRuleSet);
        String words = format.format(number);
        return switch (wordCase) {
            case UPPER_CASE -> words.toUpperCase(locale.toLocale());
            case LOWER_CASE -> words;
            default -> toTitleCase(words);
        };
    }

    /** Saxon expects a capitalized name, and converts its case as the picture requires. */
    private static String fitToWidth(String full, String abbreviated, int minWidth, int maxWidth) {
        String name = full.length() <= maxWidth ? full : abbreviated;
        name = StringUtils.capitalize(name.substring(0, Math.min(name.length(), maxWidth)));
        return name + " ".repeat(Math.max(0, minWidth - name.length()));
    }

    static final class Factory extends LocalizerFactory {

        /** Bounded, because a stylesheet may take the language from a request. */
        private final LoadingCache<String, IcuNumberer> numberersByLanguage = Caffeine.newBuilder()
                .maximumSize(256)
                .build(language -> new IcuNumberer(ULocale.forLanguageTag(language)));

        /** Returns null for English, which selects Saxon's built-in numberer. */
        @Override
        public @Nullable Numberer getNumberer(@Nullable String language, @Nullable String country) {
            if (language == null || language.isEmpty() || language.equals("en") || language.startsWith("en-")) {
                return null;
            }
            return numberersByLanguage.get(language.replace('_', '-'));
        }
    }
}
