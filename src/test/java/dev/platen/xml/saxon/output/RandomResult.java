package dev.platen.xml.saxon.output;

import static java.util.stream.Collectors.joining;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes stylesheets whose results are random, and full of what serializers treat specially. */
final class RandomResult {

    private static final String[] ELEMENTS = """
            p div a A span b br BR img input option script style pre textarea title head ul td form é
            h:p h:br h:script h:head h:a s:svg s:a m:math x:other x:script x:br""".split("\\s");
    private static final String[] ATTRIBUTES =
            "id href HREF src name action checked SELECTED hidden nowrap xml:lang x:a h:b é".split(" ");
    private static final String[] TEXTS = {
        "word",
        " ",
        "  ",
        "&#10;",
        "&#10;   ",
        "&#9;",
        "&#13;",
        "&lt;",
        ">",
        "&amp;",
        "&amp;{{",
        "&quot;",
        "&apos;",
        "é",
        "e&#x301;",
        "&#160;",
        "&#127;",
        "&#x2028;",
        "€",
        "&#x1F600;",
        "]]&gt;",
        "%20",
        "a long line of words ".repeat(6)
    };
    private static final String NAMESPACES = " xmlns:h='http://www.w3.org/1999/xhtml' xmlns:x='urn:x'"
            + " xmlns:s='http://www.w3.org/2000/svg' xmlns:m='http://www.w3.org/1998/Math/MathML'";

    static final String SOURCE = "<r id='é&lt;'>\n  <a href='é'>caf&#233; &amp; &#133;</a><!--c--><?p d?>\n"
            + "<n:b xmlns:n='urn:n' n:c='1'><c/></n:b><d xmlns='urn:d'><e xmlns=''>€</e></d></r>";

    private final Random random;

    RandomResult(long seed) {
        random = new Random(seed);
    }

    String generateStylesheet() {
        String root = pickRandom("html", "html", "HTML", "h:html", "div");
        String body = "<%s><head>%s</head>%s</%s>"
                .formatted(root, repeatRandomly(3, this::generateMeta), generateContent(4), root);
        return "<xsl:stylesheet version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'" + NAMESPACES
                + (random.nextInt(8) == 0 ? "" : " exclude-result-prefixes='#all'") + ">"
                + "<xsl:output" + generateSettings() + "/><xsl:template match='/'>"
                + includeRarely(this::generateProlog) + body + includeRarely(() -> generateContent(1))
                + "</xsl:template></xsl:stylesheet>";
    }

    private String generateSettings() {
        return pickRandom("", " method='html'", " method='html'", " method='html'", " method='xml'", " method='text'")
                + pickRandom("", " indent='no'", " indent='no'", " indent='yes'")
                + includeRarely(
                        () -> pickRandom(" version='4.0'", " version='5.0'", " html-version='5'", " version='4.01'"))
                + includeRarely(() -> pickRandom(" doctype-system='about:legacy-compat'", " doctype-system='a&quot;b'"))
                + includeRarely(() -> " doctype-public='-//P//EN'")
                + includeRarely(() -> pickRandom(" encoding='utf-8'", " encoding='US-ASCII'"))
                + includeRarely(
                        () -> pickRandom(" omit-xml-declaration='yes'", " standalone='yes'", " standalone='omit'"))
                + includeRarely(() -> pickRandom(" escape-uri-attributes='no'", " include-content-type='no'"))
                + includeRarely(
                        () -> pickRandom(" media-type='text/x'", " cdata-section-elements='p'", " item-separator='|'"));
    }

    private String generateProlog() {
        return repeatRandomly(
                3,
                () -> pickRandom("<xsl:comment/>", "<xsl:text> </xsl:text>", "<xsl:copy-of select='r/text()'/>", "t"));
    }

    private String generateMeta() {
        return pickRandom(
                "<meta charset='x'/>",
                "<META HTTP-EQUIV=' content-type ' content='x'/>",
                "<meta name='a' content='b'/>",
                "<title>t</title>");
    }

    private String generateContent(int depth) {
        return repeatRandomly(5, () -> switch (random.nextInt(depth > 0 ? 16 : 8)) {
            case 0, 1 -> "<xsl:text>" + generateText() + "</xsl:text>";
            case 2 -> "<xsl:text disable-output-escaping='yes'>" + generateText() + "</xsl:text>";
            case 3 ->
                "<xsl:value-of select=\"" + pickRandom("r/a", "r/text()[1]", "r/@id", "1 to 3", "r", "''") + "\"/>";
            case 4 -> "<xsl:sequence select=\"" + pickRandom("1, 'é'", "''", "[2, r/a]", "/", "r/@id || 1") + "\"/>";
            case 5 ->
                "<xsl:copy-of select='" + pickRandom("r/a", "r/node()", "r/*[2]/c", "/") + "'"
                        + includeRarely(() -> " copy-namespaces='no'") + "/>";
            case 6 -> "<xsl:comment>c" + generateText() + "</xsl:comment>";
            case 7 -> "<xsl:processing-instruction name='p'>" + pickRandom("", "é") + "</xsl:processing-instruction>";
            default -> generateElement(depth - 1);
        });
    }

    private String generateElement(int depth) {
        String name = pickRandom(ELEMENTS);
        return "<" + name + includeRarely(() -> " title='" + generateText() + "'")
                + includeRarely(() -> " xsl:inherit-namespaces='no'") + ">"
                + repeatRandomly(3, this::generateAttribute)
                + includeRarely(() ->
                        pickRandom("<xsl:namespace name='y'>urn:y</xsl:namespace>", "<xsl:copy-of select='//@*'/>"))
                + generateContent(depth) + "</" + name + ">";
    }

    private String generateAttribute() {
        String name = pickRandom(ATTRIBUTES);
        return "<xsl:attribute name='" + name + "'>" + pickRandom(name, generateText()) + "</xsl:attribute>";
    }

    private String generateText() {
        return repeatRandomly(4, () -> pickRandom(TEXTS));
    }

    private String repeatRandomly(int bound, Supplier<String> part) {
        return Stream.generate(part).limit(random.nextInt(bound)).collect(joining());
    }

    private String includeRarely(Supplier<String> part) {
        return random.nextInt(5) == 0 ? part.get() : "";
    }

    private String pickRandom(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
