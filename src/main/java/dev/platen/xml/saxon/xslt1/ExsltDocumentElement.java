package dev.platen.xml.saxon.xslt1;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import net.sf.saxon.expr.ErrorExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.lib.NamespaceConstant;
import net.sf.saxon.om.AttributeInfo;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.style.Compilation;
import net.sf.saxon.style.ComponentDeclaration;
import net.sf.saxon.style.ExtensionInstruction;
import net.sf.saxon.style.XSLFallback;
import net.sf.saxon.trans.XPathException;

/** {@code exsl:document}, and the equivalent {@code saxon:output} and XSLT 1.1 {@code xsl:document}, as in libxslt. */
final class ExsltDocumentElement extends ExtensionInstruction {

    private static final Set<String> NAMES = Set.of(
            "{http://exslt.org/common}document",
            "{http://icl.com/saxon}output",
            "{" + NamespaceConstant.XSLT + "}" + Xslt1Names.WRITE_DOCUMENT);

    private static final Set<String> ATTRIBUTES = Set.of(
            "href",
            "method",
            "version",
            "encoding",
            "omit-xml-declaration",
            "standalone",
            "doctype-public",
            "doctype-system",
            "cdata-section-elements",
            "indent",
            "media-type");

    private final Map<String, Expression> attributeValues = new LinkedHashMap<>();

    static boolean hasName(StructuredQName name) {
        return NAMES.contains(name.getClarkName());
    }

    @Override
    protected boolean mayContainSequenceConstructor() {
        return true;
    }

    @Override
    protected void prepareAttributes() {
        for (AttributeInfo attribute : attributes()) {
            String name = attribute.getNodeName().getDisplayName();
            if (ATTRIBUTES.contains(name)) {
                attributeValues.put(name, makeAttributeValueTemplate(attribute.getValue(), attribute));
            }
        }
    }

    @Override
    public void validate(ComponentDeclaration declaration) throws XPathException {
        for (Map.Entry<String, Expression> attribute : attributeValues.entrySet()) {
            attribute.setValue(typeCheck(attribute.getKey(), attribute.getValue()));
        }
    }

    @Override
    public Expression compile(Compilation compilation, ComponentDeclaration declaration) throws XPathException {
        Expression fallback = new ErrorExpression(ResultDocumentSupport.UNAVAILABLE_MESSAGE, "XTDE1450", false);
        fallback.setLocation(saveLocation());
        for (XdmNode child : new XdmNode(this).children()) {
            if (child.getUnderlyingNode() instanceof XSLFallback element) {
                fallback = element.compileSequenceConstructor(compilation, declaration, true);
            }
        }
        Expression instruction = new ExsltDocumentInstruction(
                attributeValues, compileSequenceConstructor(compilation, declaration, true), fallback);
        instruction.setLocation(saveLocation());
        return instruction;
    }
}
