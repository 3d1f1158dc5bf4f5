package dev.platen.xml.saxon.xslt1;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.transform.Source;
import net.sf.saxon.Configuration;
import net.sf.saxon.PreparedStylesheet;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.s9api.XmlProcessingError;
import net.sf.saxon.style.Compilation;
import net.sf.saxon.style.StyleElement;
import net.sf.saxon.style.StyleNodeFactory;
import net.sf.saxon.style.StylesheetModule;
import net.sf.saxon.style.StylesheetPackage;
import net.sf.saxon.style.XSLTemplate;
import net.sf.saxon.trans.CompilerInfo;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.linked.NodeImpl;
import org.xml.sax.XMLReader;

/** The compilation of one stylesheet, which tolerates the errors that XSLT 1.0 processors tolerate. Single-use. */
public final class Xslt1Compilation extends Compilation {

    /**
     * A reference to an undeclared variable, template or function, which fails only when it is evaluated.
     *
     * @param inUse false in a template that is never called, or under an availability test
     */
    public record DeferredError(Location location, String message, boolean inUse) {}

    /**
     * The error codes for conflicting outputs, whitespace rules and aliases (the last one applies), a parameter that is
     * passed twice, and an undeclared attribute set.
     */
    private static final Set<String> RECOVERABLE_ERROR_CODES =
            Set.of("XTSE1560", "XTSE0270", "XTSE0810", "XTSE0670", "XTSE0710");

    private static final String INCLUDED_TWICE = "caused by including the containing module more than once";

    /** Chromium uses the last declaration. */
    private static final String DUPLICATE_GLOBAL = "Duplicate global variable";

    private record RecordedError(StyleElement element, String message) {}

    private final List<RecordedError> deferredErrors = new ArrayList<>();
    private final List<StylesheetNote> recoveries = new ArrayList<>();
    private final Set<StructuredQName> calledTemplates = new HashSet<>();
    private final DecimalFormats decimalFormats = new DecimalFormats();
    private final List<Xslt1CompatibilityFilter> modules = new ArrayList<>();
    private final boolean isPublic;

    public Xslt1Compilation(Configuration configuration, CompilerInfo settings, boolean isPublic) {
        super(configuration, settings);
        this.isPublic = isPublic;
    }

    static Xslt1Compilation of(StyleElement element) {
        return (Xslt1Compilation) element.getCompilation();
    }

    /** The reader through which a module must be parsed. The principal module comes first. */
    public XMLReader wrapParser(XMLReader parser) {
        Xslt1CompatibilityFilter module = new Xslt1CompatibilityFilter(parser, isPublic);
        modules.add(module);
        return module;
    }

    public PreparedStylesheet compile(Source principal) throws XPathException {
        PreparedStylesheet compiled = StylesheetModule.loadStylesheet(principal, this);
        if (isForBrowser()) {
            StylesheetPackage rules = compiled.getTopLevelPackage();
            rules.setStripperRules(BrowserStrippingRule.of(rules.getSpaceStrippingRule()));
        } else {
            Xslt1OutputProperties.adjustProperties(
                    compiled.getPrimarySerializationProperties().getProperties(), isVersion1(), isPublic);
        }
        return compiled;
    }

    /** Whether the principal module is XSLT 1.0. */
    public boolean isVersion1() {
        return modules.get(0).isVersion1();
    }

    /** Whether the stylesheet sorts and serializes as in Chromium. */
    public boolean isForBrowser() {
        return isPublic && isVersion1();
    }

    /** Whether the result must pass through {@link DisableOutputEscapingFilter}. */
    public boolean hasRawText() {
        return modules.stream().anyMatch(Xslt1CompatibilityFilter::hasRawText);
    }

    public List<DeferredError> getDeferredErrors() {
        return deferredErrors.stream()
                .map(error ->
                        new DeferredError(error.element().saveLocation(), error.message(), isInUse(error.element())))
                .toList();
    }

    /** The static errors that were ignored as Chromium ignores them. */
    public List<StylesheetNote> getRecoveries() {
        return List.copyOf(recoveries);
    }

    boolean isAllVersion1() {
        return modules.stream().allMatch(Xslt1CompatibilityFilter::isVersion1);
    }

    DecimalFormats getDecimalFormats() {
        return decimalFormats;
    }

    void recordDeferredError(StyleElement element, String message) {
        deferredErrors.add(new RecordedError(element, message));
    }

    void recordCall(StructuredQName template) {
        calledTemplates.add(template);
    }

    private boolean isInUse(StyleElement element) {
        for (NodeImpl node = element; node instanceof StyleElement ancestor; node = node.getParent()) {
            if (requireNonNullElse(ancestor.getAttributeValue("test"), "").contains("-available")) {
                return false;
            }
            if (ancestor instanceof XSLTemplate template && template.getAttributeValue("match") == null) {
                return calledTemplates.contains(template.getTemplateName());
            }
        }
        return true;
    }

    @Override
    public StyleNodeFactory getStyleNodeFactory(boolean topLevel) {
        StyleNodeFactory factory = new Xslt1StyleNodeFactory(this);
        factory.setTopLevelModule(topLevel);
        return factory;
    }

    @Override
    public void reportError(XmlProcessingError error) {
        boolean recoverable = error.getErrorCode() != null
                && (RECOVERABLE_ERROR_CODES.contains(error.getErrorCode().getLocalName())
                        || error.getMessage().contains(INCLUDED_TWICE))
                && isVersion1();
        if (isForBrowser() && (recoverable || error.getMessage().startsWith(DUPLICATE_GLOBAL))) {
            recoveries.add(new StylesheetNote(error.getLocation().saveLocation(), error.getMessage()));
        } else if (!recoverable) {
            super.reportError(error);
        }
    }
}
