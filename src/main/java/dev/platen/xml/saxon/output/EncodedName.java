package dev.platen.xml.saxon.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.xml.QualifiedNames;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.sf.saxon.om.NodeName;

/** The name of an element or attribute, encoded once with the markup around it. */
final class EncodedName {

    /** Names may come from documents, so the cache is cleared at this size. */
    private static final int MAX_CACHE_SIZE = 4096;

    private static final int MAX_CACHED_NAME_LENGTH = 100;

    private static final Map<String, EncodedName> CACHE = new ConcurrentHashMap<>();

    final String text;
    final byte[] startTag;
    final byte[] endTag;
    final byte[] attribute;

    /** The HTML serialization rules for an element of this name. */
    final HtmlElement html;

    final BrowserHtmlName browserHtml;

    private EncodedName(String text) {
        this.text = text;
        startTag = ("<" + text).getBytes(UTF_8);
        endTag = ("</" + text + ">").getBytes(UTF_8);
        attribute = (" " + text + "=\"").getBytes(UTF_8);
        html = HtmlElement.forName(text.toLowerCase(Locale.ROOT));
        browserHtml = BrowserHtmlName.forName(text.toLowerCase(Locale.ROOT));
    }

    static EncodedName of(NodeName name) {
        return of(QualifiedNames.joinName(name.getPrefix(), name.getLocalPart()));
    }

    static EncodedName of(String text) {
        EncodedName existing = CACHE.get(text);
        if (existing != null) {
            return existing;
        }
        if (text.length() > MAX_CACHED_NAME_LENGTH) {
            return new EncodedName(text);
        }
        if (CACHE.size() >= MAX_CACHE_SIZE) {
            CACHE.clear();
        }
        return CACHE.computeIfAbsent(text, EncodedName::new);
    }
}
