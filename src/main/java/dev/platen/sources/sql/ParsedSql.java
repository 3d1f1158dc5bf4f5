package dev.platen.sources.sql;

import static java.util.Objects.requireNonNullElse;

import dev.platen.database.DatabaseVendor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * One statement, tokenized for one vendor.
 *
 * @param jdbc the statement with {@code ?} for each parameter
 * @param placeholders each {@code ?}, in order
 * @param words its keywords and identifiers, in order
 */
record ParsedSql(String jdbc, List<SqlPlaceholder> placeholders, List<Word> words) {

    /**
     * A keyword or identifier, at the parenthesis nesting level {@code depth}.
     *
     * @param called whether a parenthesis follows immediately, as in a function call
     */
    record Word(String text, boolean quoted, boolean called, int depth) {

        String toKeyword() {
            return quoted ? "" : text.toUpperCase(Locale.ROOT);
        }
    }

    private static final String TOKENS = """
            (?<comment>/\\*.*?\\*/|%s)|(?<string>%s)|(?<quoted>`[^`]*+`|%s)|::\
            |:(?<parameter>state\\.\\w++|[\\p{L}_]\\w*+)|(?<word>[\\w$]++)|(?<unclosed>['"`]|/\\*)|:=|\\S|(?<space>\\p{Z})""";

    private static final Pattern H2 =
            createTokenPattern("(?:--|//)[^\\n]*+", "'[^']*+'|\\$\\$.*?\\$\\$", "\"[^\"]*+\"");
    private static final Pattern MYSQL =
            createTokenPattern("(?:--(?=\\s|$)|#)[^\\n]*+", "'(?:[^'\\\\]++|\\\\.)*+'", "\"(?:[^\"\\\\]++|\\\\.)*+\"");

    private static final Set<String> QUERY_STARTS = Set.of("SELECT", "WITH", "VALUES", "TABLE");

    /** Every write contains INTO, UPDATE or DELETE. The other keywords have non-transactional effects. */
    private static final Set<String> WRITE_KEYWORDS = Set.of(
            "INTO",
            "UPDATE",
            "DELETE",
            "NEXTVAL",
            "GET_LOCK",
            "LOAD_FILE",
            "FILE_READ",
            "FILE_WRITE",
            "CSVREAD",
            "CSVWRITE",
            "LINK_SCHEMA",
            "ABORT_SESSION",
            "CANCEL_SESSION");

    private static Pattern createTokenPattern(String lineComment, String string, String doubleQuoted) {
        return Pattern.compile(
                TOKENS.formatted(lineComment, string, doubleQuoted), Pattern.DOTALL | Pattern.UNICODE_CHARACTER_CLASS);
    }

    static Matcher createTokenMatcher(String sql, DatabaseVendor vendor) {
        return (vendor == DatabaseVendor.H2 ? H2 : MYSQL).matcher(sql);
    }

    /**
     * Throws {@link IllegalArgumentException}, with a message for the site author, unless {@code sql} is one statement.
     */
    static ParsedSql parse(String sql, DatabaseVendor vendor) {
        StringBuilder jdbc = new StringBuilder();
        Map<Integer, String> namesByOffset = new LinkedHashMap<>();
        List<Word> words = new ArrayList<>();
        int depth = 0;
        boolean ended = false;
        Matcher token = createTokenMatcher(sql, vendor);
        while (token.find()) {
            String text = token.group();
            Assert.isTrue(!text.startsWith("/*!"), "contains a /*! comment, which MySQL would run");
            Assert.isNull(token.group("unclosed"), () -> "opens a " + text + " that is never closed");
            Assert.isTrue(!text.equals("?"), "contains a ?; name the parameter, as in :id");
            Assert.isTrue(!text.equals(":="), "sets a variable, which would outlast it on a shared connection");
            if (token.group("space") != null) {
                token.appendReplacement(jdbc, " "); // H2 accepts no-break spaces and MySQL does not.
                continue;
            }
            if (text.equals(";")) {
                ended = true;
                token.appendReplacement(jdbc, "");
                continue;
            }
            Assert.isTrue(!ended || token.group("comment") != null, "contains more than one statement");
            if (token.group("parameter") != null) {
                String name = token.group("parameter");
                token.appendReplacement(jdbc, "?");
                namesByOffset.put(jdbc.length() - 1, name);
            } else if (token.group("word") != null) {
                words.add(new Word(text, false, sql.startsWith("(", token.end()), depth));
            } else if (token.group("quoted") != null) {
                words.add(new Word(text.substring(1, text.length() - 1), true, false, depth));
            } else if (text.equals("(") || text.equals(")")) {
                depth += text.equals("(") ? 1 : -1;
            }
        }
        Assert.notEmpty(words, "is empty");
        ParameterPositionCheck.checkPositions(sql, vendor);
        String jdbcText = token.appendTail(jdbc).toString();
        List<SqlPlaceholder> placeholders = namesByOffset.entrySet().stream()
                .map(entry -> SqlPlaceholder.of(entry.getValue(), entry.getKey(), jdbcText))
                .toList();
        return new ParsedSql(jdbcText, placeholders, List.copyOf(words));
    }

    List<String> getParameterNames() {
        return placeholders.stream().map(SqlPlaceholder::name).toList();
    }

    /** Returns {@code jdbc} with one {@code ?} for each item of a list in {@code values}. */
    String expandLists(Function<String, @Nullable Object> values) {
        StringBuilder sql = new StringBuilder();
        int start = 0;
        for (SqlPlaceholder placeholder : placeholders) {
            sql.append(jdbc, start, placeholder.offset()).append(placeholder.expand(values.apply(placeholder.name())));
            start = placeholder.offset() + 1;
        }
        return sql.append(jdbc, start, jdbc.length()).toString();
    }

    String getFirstKeyword() {
        return words.get(0).toKeyword();
    }

    boolean isQuery() {
        return QUERY_STARTS.contains(getFirstKeyword());
    }

    boolean changesRows() {
        return Set.of("INSERT", "UPDATE", "DELETE", "REPLACE", "MERGE").contains(getFirstKeyword());
    }

    /** Returns the keyword that makes this statement more than a read-only query, or null. */
    @Nullable
    String findWriteKeyword() {
        if (!isQuery()) {
            return words.get(0).text();
        }
        return words.stream()
                .map(Word::toKeyword)
                .filter(WRITE_KEYWORDS::contains)
                .findFirst()
                .orElse(null);
    }

    boolean hasLimitClause() {
        return words.stream()
                .anyMatch(word -> word.depth() == 0
                        && Set.of("LIMIT", "OFFSET", "FETCH", "TOP").contains(word.toKeyword()));
    }

    /**
     * Returns {@code label} in the letter case of the select list, or else in lower case. Vendors report different
     * cases.
     */
    String resolveLabelCase(String label) {
        String first = null;
        Set<Integer> selectListDepths = new HashSet<>();
        String previousKeyword = "";
        for (Word word : words) {
            selectListDepths.removeIf(depth -> depth > word.depth());
            if (word.toKeyword().equals("SELECT")) {
                selectListDepths.add(word.depth());
            } else if (word.toKeyword().equals("FROM")) {
                selectListDepths.remove(word.depth());
            } else if (selectListDepths.contains(word.depth())
                    && !word.called()
                    && word.text().equalsIgnoreCase(label)) {
                if (previousKeyword.equals("AS")) {
                    return word.text();
                }
                first = requireNonNullElse(first, word.text());
            }
            previousKeyword = word.toKeyword();
        }
        return requireNonNullElse(first, label.toLowerCase(Locale.ROOT));
    }
}
