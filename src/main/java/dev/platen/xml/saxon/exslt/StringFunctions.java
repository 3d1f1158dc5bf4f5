package dev.platen.xml.saxon.exslt;

import dev.platen.xml.saxon.xpath1.FunctionArguments;
import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import dev.platen.xml.saxon.xpath1.XPath1ValueConverter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.sf.saxon.om.NoNamespaceName;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.om.SequenceTool;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.StringValue;

/** EXSLT's {@code strings} module. */
final class StringFunctions {

    static final List<FunctionDefinition> ALL = List.of(
            FunctionDefinition.ofNodes("tokenize", 1, 2, StringFunctions::tokenize),
            FunctionDefinition.ofNodes("split", 1, 2, StringFunctions::split),
            FunctionDefinition.ofText("concat", 1, 1, StringFunctions::concat),
            FunctionDefinition.ofText("padding", 1, 2, StringFunctions::createPadding),
            FunctionDefinition.ofText(
                    "align",
                    2,
                    3,
                    arguments -> align(arguments.getString(0), arguments.getString(1), arguments.getString(2, "left"))),
            FunctionDefinition.ofNodes(
                    "replace",
                    3,
                    3,
                    arguments -> List.of(XPath1ValueConverter.toTextNode(
                            new StringValue(replace(arguments)), arguments.getContext()))),
            FunctionDefinition.ofText("encode-uri", 2, 3, UriFunctions::encodeUri),
            FunctionDefinition.ofText("decode-uri", 1, 2, UriFunctions::decodeUri));

    /** Each of these functions can make a result far larger than its arguments. */
    private static final int MAX_CHARACTERS = 16_000_000;

    private static final int MAX_TOKENS = 1_000_000;

    private StringFunctions() {}

    private static List<NodeInfo> tokenize(FunctionArguments arguments) throws XPathException {
        String delimiters = arguments.getString(1, " \t\r\n");
        if (delimiters.isEmpty()) {
            return createTokenElements(arguments, Pattern.compile("(?s)(.)"));
        }
        String excluded = delimiters
                .codePoints()
                .distinct()
                .mapToObj("\\x{%x}"::formatted)
                .collect(Collectors.joining());
        return createTokenElements(arguments, Pattern.compile("([^" + excluded + "]++)"));
    }

    private static List<NodeInfo> split(FunctionArguments arguments) throws XPathException {
        String separator = arguments.getString(1, " ");
        // libxslt matches the separator in either case.
        String quoted = "(?i:" + Pattern.quote(separator) + ")";
        return createTokenElements(
                arguments,
                Pattern.compile(separator.isEmpty() ? "(?s)(.)" : "(?s)" + quoted + "|(.+?)(?:" + quoted + "|\\z)"));
    }

    /** An element for each match in which the first group took part. */
    private static List<NodeInfo> createTokenElements(FunctionArguments arguments, Pattern token)
            throws XPathException {
        NodeListBuilder tokens = new NodeListBuilder(arguments.getContext());
        NodeName name = new NoNamespaceName("token");
        Matcher match = token.matcher(arguments.getString(0));
        for (int count = 0; match.find(); ) {
            arguments.throwIfCancelled();
            if (match.group(1) != null) {
                if (++count > MAX_TOKENS) {
                    throw arguments.createException("would exceed the limit of " + MAX_TOKENS + " tokens");
                }
                tokens.addElement(name, match.group(1));
            }
        }
        return tokens.build();
    }

    private static String concat(FunctionArguments arguments) throws XPathException {
        StringBuilder result = new StringBuilder();
        for (NodeInfo node : arguments.getNodes(0)) {
            checkLength(arguments, result.append(node.getStringValue()).length());
        }
        return result.toString();
    }

    private static String createPadding(FunctionArguments arguments) throws XPathException {
        int length = Math.max(0, (int) arguments.getNumber(0));
        checkLength(arguments, length);
        String text = arguments.getString(1, "");
        String unit = text.isEmpty() ? " " : text;
        int unitLength = countCodePoints(unit);
        return unit.repeat(length / unitLength) + sliceCodePoints(unit, 0, length % unitLength);
    }

    private static String align(String text, String padding, String alignment) {
        int width = countCodePoints(padding);
        int paddingLength = width - countCodePoints(text);
        if (paddingLength <= 0) {
            return sliceCodePoints(text, 0, width);
        }
        int before = switch (alignment) {
            case "right" -> paddingLength;
            case "center" -> paddingLength / 2;
            default -> 0;
        };
        return sliceCodePoints(padding, 0, before)
                + text
                + sliceCodePoints(padding, before + countCodePoints(text), width);
    }

    /** The longest search string applies at each offset. An empty one matches between characters. */
    private static String replace(FunctionArguments arguments) throws XPathException {
        String text = arguments.getString(0);
        List<String> searches = getStrings(arguments, 1);
        List<String> replacements = getStrings(arguments, 2);
        StringBuilder result = new StringBuilder();
        boolean afterUnmatchedCharacter = false;
        for (int offset = 0; offset < text.length(); ) {
            arguments.throwIfCancelled();
            int matchIndex = findLongestMatch(text, offset, searches);
            String replacement =
                    matchIndex >= 0 && matchIndex < replacements.size() ? replacements.get(matchIndex) : "";
            if (matchIndex >= 0 && !searches.get(matchIndex).isEmpty()) {
                result.append(replacement);
                offset += searches.get(matchIndex).length();
                afterUnmatchedCharacter = false;
            } else {
                result.append(afterUnmatchedCharacter ? replacement : "").appendCodePoint(text.codePointAt(offset));
                offset = text.offsetByCodePoints(offset, 1);
                afterUnmatchedCharacter = true;
            }
            checkLength(arguments, result.length());
        }
        return result.toString();
    }

    private static int findLongestMatch(String text, int offset, List<String> searches) {
        int longest = -1;
        for (int i = 0; i < searches.size(); i++) {
            String search = searches.get(i);
            if (text.startsWith(search, offset)
                    && (longest < 0 || search.length() > searches.get(longest).length())) {
                longest = i;
            }
        }
        return longest;
    }

    private static List<String> getStrings(FunctionArguments arguments, int index) throws XPathException {
        List<String> texts = new ArrayList<>();
        SequenceTool.supply(
                arguments.getItems(index),
                item -> texts.add(XPath1ValueConverter.toText(item).getStringValue()));
        return texts;
    }

    static void checkLength(FunctionArguments arguments, int length) throws XPathException {
        if (length > MAX_CHARACTERS) {
            throw arguments.createException("would exceed the limit of " + MAX_CHARACTERS + " characters");
        }
    }

    private static int countCodePoints(String text) {
        return text.codePointCount(0, text.length());
    }

    private static String sliceCodePoints(String text, int from, int to) {
        return text.substring(text.offsetByCodePoints(0, from), text.offsetByCodePoints(0, to));
    }
}
