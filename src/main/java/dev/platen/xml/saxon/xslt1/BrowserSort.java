package dev.platen.xml.saxon.xslt1;

import static java.util.Objects.requireNonNullElse;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RuleBasedCollator;
import com.ibm.icu.util.ULocale;
import net.sf.saxon.expr.sort.SimpleCollation;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.style.ComponentDeclaration;
import net.sf.saxon.style.XSLSort;
import net.sf.saxon.trans.XPathException;

/**
 * An {@code xsl:sort} that compares text as Chromium does: by an ICU collation, with upper case first by default. The
 * {@code lang} and {@code case-order} of the first key apply to all keys, and are ignored if they are computed.
 */
final class BrowserSort extends XSLSort {

    @Override
    public void validate(ComponentDeclaration declaration) throws XPathException {
        super.validate(declaration);
        XSLSort firstKey = findFirstKey();
        String language = requireNonNullElse(firstKey.getAttributeValue("lang"), "en");
        boolean lowerFirst = "lower-first".equals(firstKey.getAttributeValue("case-order"));
        RuleBasedCollator collator =
                (RuleBasedCollator) Collator.getInstance(new ULocale(language.contains("{") ? "en" : language));
        collator.setUpperCaseFirst(!lowerFirst);
        collator.setLowerCaseFirst(lowerFirst);
        collator.setDecomposition(Collator.CANONICAL_DECOMPOSITION);
        Collator frozenCollator = collator.freeze();
        sortKeyDefinition.setCollation(
                new SimpleCollation("urn:platen:collation:" + language + ":" + lowerFirst, frozenCollator::compare));
    }

    private XSLSort findFirstKey() {
        for (NodeInfo sibling : getParent().children()) {
            if (sibling instanceof XSLSort key) {
                return key;
            }
        }
        return this;
    }
}
