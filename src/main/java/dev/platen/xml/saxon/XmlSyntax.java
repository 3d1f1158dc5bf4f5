package dev.platen.xml.saxon;

import net.sf.saxon.om.NameChecker;
import net.sf.saxon.serialize.charcode.XMLCharacterData;

/** The lexical rules of XML 1.0 for names and characters. */
public final class XmlSyntax {

    private XmlSyntax() {}

    /** Whether {@code name} is an NCName: an XML name without a colon. */
    public static boolean isNcName(String name) {
        return NameChecker.isValidNCName(name);
    }

    /** Whether an XML 1.0 document may contain {@code codePoint}. */
    public static boolean isXmlCharacter(int codePoint) {
        return XMLCharacterData.isValid10(codePoint);
    }
}
