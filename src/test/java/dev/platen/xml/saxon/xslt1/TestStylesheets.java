package dev.platen.xml.saxon.xslt1;

import dev.platen.testing.MemorySite;
import java.util.List;
import java.util.stream.Collectors;

/** Creates small XSLT 1.0 stylesheets, with the EXSLT prefixes bound. */
final class TestStylesheets {

    private static final String START = """
            <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:p" \
            xmlns:exsl="http://exslt.org/common" xmlns:set="http://exslt.org/sets" xmlns:math="http://exslt.org/math" \
            xmlns:str="http://exslt.org/strings" xmlns:date="http://exslt.org/dates-and-times" \
            xmlns:dyn="http://exslt.org/dynamic" xmlns:func="http://exslt.org/functions" \
            extension-element-prefixes="exsl func" exclude-result-prefixes="p set math str date dyn">""";

    private TestStylesheets() {}

    static String withDeclarations(String declarations) {
        return START + declarations + "</xsl:stylesheet>";
    }

    static String withInstructions(String instructions) {
        return withDeclarations("<xsl:template match='/'>" + instructions + "</xsl:template>");
    }

    /** Writes the expressions' values as text, with the separator between them. */
    static String withExpressions(List<String> expressions, String separator) {
        String instructions = expressions.stream()
                .map(expression -> "<xsl:value-of select=\"" + expression.replace("<", "&lt;") + "\"/>")
                .collect(Collectors.joining("<xsl:text>" + separator + "</xsl:text>"));
        return withDeclarations(
                "<xsl:output method='text'/><xsl:template match='/'>" + instructions + "</xsl:template>");
    }

    /** The result of a stylesheet of a page. */
    static String render(String stylesheet, String document) {
        return new MemorySite()
                .withFile("data/source.xml", document)
                .withFile("data/a.xsl", stylesheet)
                .render("data/source.xml", "data/a.xsl");
    }
}
