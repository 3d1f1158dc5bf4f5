package dev.platen.xml.saxon.xslt1;

import java.util.Set;
import net.sf.saxon.event.PipelineConfiguration;
import net.sf.saxon.om.AttributeMap;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.om.StandardNames;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.style.AbsentExtensionElement;
import net.sf.saxon.style.ComponentDeclaration;
import net.sf.saxon.style.ExpressionContext;
import net.sf.saxon.style.StyleElement;
import net.sf.saxon.style.StyleNodeFactory;
import net.sf.saxon.style.XSLApplyImports;
import net.sf.saxon.style.XSLCallTemplate;
import net.sf.saxon.style.XSLModuleRoot;
import net.sf.saxon.style.XSLResultDocument;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.trans.XmlProcessingIncident;
import net.sf.saxon.tree.linked.ElementImpl;
import net.sf.saxon.tree.linked.NodeImpl;
import net.sf.saxon.type.SchemaType;

/** Defers the error of an unknown XSLT 1.0 instruction or template until it is evaluated. */
final class Xslt1StyleNodeFactory extends StyleNodeFactory {

    /** The names that processors use for the instruction that writes a secondary result. */
    private static final Set<String> RESULT_DOCUMENT_NAMES =
            Set.of("document", "output", "write", Xslt1Names.WRITE_DOCUMENT);

    private final Xslt1Compilation compilation;

    Xslt1StyleNodeFactory(Xslt1Compilation compilation) {
        super(compilation.getConfiguration(), compilation);
        this.compilation = compilation;
    }

    private static boolean isVersion1(StyleElement element) {
        return new ExpressionContext(element, null).isInBackwardsCompatibleMode();
    }

    @Override
    public ElementImpl makeElementNode(
            NodeInfo parent,
            NodeName name,
            SchemaType type,
            boolean nilled,
            AttributeMap attributes,
            NamespaceMap namespaces,
            PipelineConfiguration pipeline,
            Location location,
            int sequence) {
        ElementImpl element =
                super.makeElementNode(parent, name, type, nilled, attributes, namespaces, pipeline, location, sequence);
        if (element instanceof AbsentExtensionElement
                && !(parent instanceof XSLModuleRoot)
                && !compilation.isForBrowser()
                && ExsltDocumentElement.hasName(name.getStructuredQName())) {
            ExsltDocumentElement document = new ExsltDocumentElement();
            document.setNamespaceMap(namespaces);
            document.setCompilation(compilation);
            document.initialise(name, type, attributes, parent, sequence);
            document.setLocation(location.getSystemId(), location.getLineNumber(), location.getColumnNumber());
            document.processStandardAttributes(NamespaceUri.XSLT);
            return document;
        }
        if (element instanceof AbsentExtensionElement unknown
                && !(parent instanceof XSLModuleRoot)
                && (isVersion1(unknown) || name.getLocalPart().equals(Xslt1Names.WRITE_DOCUMENT))) {
            String message = RESULT_DOCUMENT_NAMES.contains(name.getLocalPart())
                    ? "a stylesheet cannot write files here; use exsl:document in a page that has a result-document attribute"
                    : "there is no instruction " + name.getDisplayName()
                            + "; give it an xsl:fallback, or test element-available() first";
            if (name.hasURI(NamespaceUri.XSLT) && !RESULT_DOCUMENT_NAMES.contains(name.getLocalPart())) {
                return toDeferredError(unknown, message);
            }
            failOnEvaluation(unknown, message, location);
        }
        return element;
    }

    private static ElementImpl toDeferredError(AbsentExtensionElement unknown, String message) {
        failOnEvaluation(unknown, message, unknown);
        Xslt1Compilation.of(unknown).recordDeferredError(unknown, message);
        return unknown;
    }

    private static void failOnEvaluation(StyleElement instruction, String message, Location location) {
        instruction.setValidationError(
                new XmlProcessingIncident(message, "XTDE1450", location.saveLocation()),
                StyleElement.OnFailure.REPORT_DYNAMICALLY_UNLESS_FALLBACK_AVAILABLE);
    }

    @Override
    protected StyleElement makeXSLElement(int fingerprint, NodeImpl parent) {
        return switch (fingerprint) {
            case StandardNames.XSL_APPLY_IMPORTS -> new ApplyImports();
            case StandardNames.XSL_CALL_TEMPLATE -> new TemplateCall();
            case StandardNames.XSL_RESULT_DOCUMENT -> {
                compilation.setCreatesSecondaryResultDocuments(true);
                yield new ResultDocumentElement();
            }
            case StandardNames.XSL_DECIMAL_FORMAT -> new DecimalFormats.Declaration();
            case StandardNames.XSL_SORT ->
                compilation.isForBrowser() ? new BrowserSort() : super.makeXSLElement(fingerprint, parent);
            default -> super.makeXSLElement(fingerprint, parent);
        };
    }

    /**
     * In Chromium, {@code xsl:apply-imports} finds any rule of lower precedence than the current one, even if the
     * current rule's module did not import it. Saxon takes the lower bound from that module.
     */
    private static void widenImportRange(StyleElement instruction, ComponentDeclaration declaration) {
        if (Xslt1Compilation.of(instruction).isForBrowser()) {
            declaration.getModule().setMinImportPrecedence(Integer.MIN_VALUE);
        }
    }

    private static final class ApplyImports extends XSLApplyImports {
        @Override
        public void validate(ComponentDeclaration declaration) throws XPathException {
            widenImportRange(this, declaration);
            super.validate(declaration);
        }
    }

    /** Saxon disables {@code href} together with extension functions. Here, every resolver keeps results in memory. */
    private static final class ResultDocumentElement extends XSLResultDocument {

        @Override
        public void compileError(String message) {
            if (!message.startsWith("xsl:result-document is disabled")) {
                super.compileError(message);
            }
        }
    }

    private static final class TemplateCall extends XSLCallTemplate {

        @Override
        public void validateSubtree(ComponentDeclaration declaration, boolean excludeStylesheet) throws XPathException {
            // The called template may have an xsl:apply-imports.
            widenImportRange(this, declaration);
            String lexicalName = getAttributeValue("name");
            if (lexicalName != null) {
                StructuredQName name = makeQName(lexicalName.strip(), null, "name");
                Xslt1Compilation.of(this).recordCall(name);
                if (isVersion1(this) && getPrincipalStylesheetModule().getNamedTemplate(name) == null) {
                    String message = "there is no template named \"" + lexicalName + "\"";
                    failOnEvaluation(this, message, this);
                    Xslt1Compilation.of(this).recordDeferredError(this, message);
                }
            }
            super.validateSubtree(declaration, excludeStylesheet);
        }
    }
}
