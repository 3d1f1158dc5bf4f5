package dev.platen.xml.saxon.output;

import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.str.StringView;
import net.sf.saxon.str.UnicodeString;

/**
 * Prevents the content of one raw text element, such as {@code script}, from changing where the element ends. HTML
 * has no character references there, so the last letter of the tag name is written as an escape sequence of JavaScript,
 * JSON or CSS, which denotes the same letter. It keeps state, because a tag may be split between text events.
 */
final class RawTextEscaper {

    private static final int WINDOW_LENGTH = "</plaintext".length();

    private final boolean isScript;
    private final String endTag;

    /** The most recent characters, in lower case. */
    private final StringBuilder window = new StringBuilder();

    /** After {@code <!--}, a script's start tag makes the HTML tokenizer ignore the next end tag. */
    private boolean isInComment;

    RawTextEscaper(String elementName) {
        this.isScript = elementName.equals("script");
        this.endTag = "</" + elementName;
    }

    /** Returns {@code text} unchanged if {@code options} disable output escaping. */
    UnicodeString escapeText(UnicodeString text, int options) {
        String escaped = escapeText(text.toString());
        return ReceiverOption.contains(options, ReceiverOption.DISABLE_ESCAPING) ? text : StringView.of(escaped);
    }

    UnicodeString escapeComment(UnicodeString content) {
        isInComment = true;
        String escaped = escapeText(content.toString());
        isInComment = false;
        return StringView.of(escaped);
    }

    String escapeText(String text) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (acceptCharacter(character)) {
                escaped.append(isScript ? "\\u%04x".formatted((int) character) : "\\%x ".formatted((int) character));
            } else {
                escaped.append(character);
            }
        }
        return escaped.toString();
    }

    /** Returns whether {@code character} completes a tag that must be escaped. */
    private boolean acceptCharacter(char character) {
        if (window.length() == WINDOW_LENGTH) {
            window.deleteCharAt(0);
        }
        char lowerCase = character < 0x80 ? Character.toLowerCase(character) : character;
        window.append(lowerCase);
        if (lowerCase == '-' && endsWith("<!--")) {
            isInComment = true;
        } else if (lowerCase == '>' && endsWith("-->")) {
            isInComment = false;
        }
        return lowerCase == endTag.charAt(endTag.length() - 1)
                && (endsWith(endTag) || (isScript && isInComment && endsWith("<script")));
    }

    private boolean endsWith(String suffix) {
        int start = window.length() - suffix.length();
        return start >= 0 && window.indexOf(suffix, start) == start;
    }
}
