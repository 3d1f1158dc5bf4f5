package dev.platen.sources.sql;

import dev.platen.database.DatabaseVendor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;

/** A token of an SQL text, at the offset {@code start}. */
record SqlToken(Kind kind, String text, int start) {

    enum Kind {
        WORD,
        QUOTED,
        STRING,
        PARAMETER,
        SYMBOL
    }

    private static final SqlToken ABSENT = new SqlToken(Kind.SYMBOL, "", -1);

    /** Splits {@code sql} as {@code vendor} does, without comments and white space. */
    static List<SqlToken> tokenize(String sql, DatabaseVendor vendor) {
        List<SqlToken> tokens = new ArrayList<>();
        Matcher matcher = ParsedSql.createTokenMatcher(sql, vendor);
        while (matcher.find()) {
            if (matcher.group("comment") == null && matcher.group("space") == null) {
                tokens.add(new SqlToken(getKind(matcher), matcher.group(), matcher.start()));
            }
        }
        return tokens;
    }

    private static Kind getKind(Matcher matcher) {
        for (Kind kind : List.of(Kind.WORD, Kind.QUOTED, Kind.STRING, Kind.PARAMETER)) {
            if (matcher.group(kind.name().toLowerCase(Locale.ROOT)) != null) {
                return kind;
            }
        }
        return Kind.SYMBOL;
    }

    /** Returns an empty symbol if {@code index} is out of bounds. */
    static SqlToken getToken(List<SqlToken> tokens, int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : ABSENT;
    }

    int getEnd() {
        return start + text.length();
    }

    /** Whether it is one of these keywords or symbols, in any letter case. */
    boolean isOneOf(String... candidates) {
        return List.of(candidates).contains(text.toUpperCase(Locale.ROOT));
    }

    boolean isIdentifier() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }

    String getIdentifier() {
        return kind == Kind.QUOTED ? text.substring(1, text.length() - 1) : text;
    }
}
