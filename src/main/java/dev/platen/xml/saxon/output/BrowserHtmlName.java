package dev.platen.xml.saxon.output;

import java.util.Set;

/**
 * How Chromium's libxml2 serializes the HTML elements and attributes of one name, if they are in no namespace.
 *
 * @param isVoid whether its content and end tag are omitted
 * @param isRawText whether its text is not escaped
 * @param isBlock whether indentation adds line breaks in and after it
 * @param isBooleanAttribute whether an attribute of this name loses its value
 */
record BrowserHtmlName(boolean isVoid, boolean isRawText, boolean isBlock, boolean isBooleanAttribute) {

    static final BrowserHtmlName UNKNOWN = new BrowserHtmlName(false, false, false, false);

    private static final Set<String> VOID = HtmlElement.splitNames(
            "area base basefont bgsound br col embed frame hr img input isindex keygen link meta param source track wbr");
    private static final Set<String> RAW_TEXT =
            HtmlElement.splitNames("iframe noembed noframes plaintext script style xmp");
    private static final Set<String> BLOCK = HtmlElement.splitNames("""
            address area base bgsound blockquote body caption center col colgroup dd dir div dl dt fieldset form frame
            frameset h1 h2 h3 h4 h5 h6 head hr html isindex keygen legend li link menu meta noembed noframes noscript ol
            optgroup option p param plaintext pre source style table tbody td tfoot th thead title tr track ul wbr
            """);
    private static final Set<String> BOOLEAN_ATTRIBUTES = HtmlElement.splitNames(
            "checked compact declare defer disabled ismap multiple nohref noresize noshade nowrap readonly selected");

    /** {@code name} is in lower case. */
    static BrowserHtmlName forName(String name) {
        return new BrowserHtmlName(
                VOID.contains(name), RAW_TEXT.contains(name), BLOCK.contains(name), BOOLEAN_ATTRIBUTES.contains(name));
    }
}
