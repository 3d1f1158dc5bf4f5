package dev.platen.xml.saxon.xslt1;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.lib.NamespaceConstant;
import net.sf.saxon.s9api.Location;
import org.jspecify.annotations.Nullable;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.LocatorImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * Finds a construct that needs XSLT 2.0 or 3.0 in the modules of one stylesheet. A construct does not count under an
 * availability test, with a fallback, or in a template or function that only such code calls.
 */
final class LaterVersionDetector {

    /** The owner of code that can run without being called by name. */
    private static final String ENTRY_POINT = "";

    private static final Pattern AVAILABILITY_TEST = Pattern.compile("(?:function|element)-available|system-property");
    private static final Pattern VARIABLE_REFERENCE = Pattern.compile("\\$([\\w.:-]+)");
    private static final Set<String> LATER_FUNCTION_NAMESPACES = Set.of(
            NamespaceConstant.FN,
            NamespaceConstant.SCHEMA,
            NamespaceConstant.MATH,
            NamespaceConstant.MAP_FUNCTIONS,
            NamespaceConstant.ARRAY_FUNCTIONS);

    /** The elements whose {@code select} attribute a browser ignores, which leaves them without a value. */
    private static final Set<String> LATER_SELECT_ELEMENTS =
            Set.of("attribute", "comment", "copy", "number", "processing-instruction");

    private final MultiValueMap<String, StylesheetNote> constructsByOwner = new LinkedMultiValueMap<>();
    private final MultiValueMap<String, String> calleesByOwner = new LinkedMultiValueMap<>();
    private final Set<String> availabilityVariables = new HashSet<>();

    /** Returns a reader that forwards the events of {@code parser} unchanged, and inspects them. */
    XMLReader wrapParser(XMLReader parser) {
        return new ModuleInspector(parser);
    }

    /** Returns null if the modules that were parsed can run as XSLT 1.0. */
    @Nullable
    StylesheetNote findLaterConstruct() {
        Set<String> visitedOwners = new HashSet<>();
        Deque<String> pendingOwners = new ArrayDeque<>(List.of(ENTRY_POINT));
        while (!pendingOwners.isEmpty()) {
            String owner = pendingOwners.remove();
            if (constructsByOwner.containsKey(owner)) {
                return constructsByOwner.getFirst(owner);
            }
            if (visitedOwners.add(owner)) {
                pendingOwners.addAll(calleesByOwner.getOrDefault(owner, List.of()));
            }
        }
        return null;
    }

    private boolean isAvailabilityTest(@Nullable String expression) {
        return expression != null
                && (AVAILABILITY_TEST.matcher(expression).find()
                        || VARIABLE_REFERENCE
                                .matcher(expression)
                                .results()
                                .anyMatch(reference -> availabilityVariables.contains(reference.group(1))));
    }

    /** An open element, with the constructs and calls in it so far. They are discarded if it is {@code guarded}. */
    private static final class OpenElement {
        final List<StylesheetNote> constructs = new ArrayList<>();
        final List<String> callees = new ArrayList<>();
        String xsltName = "";
        String owner = ENTRY_POINT;
        boolean guarded;
        boolean hasGuardedBranch;
    }

    private final class ModuleInspector extends XMLFilterImpl {

        private final Deque<OpenElement> openElements = new ArrayDeque<>(List.of(new OpenElement()));
        private final Set<String> laterFunctionPrefixes = new HashSet<>();
        private Locator locator = new LocatorImpl();

        /** Whether the current declaration is data or of a later version, so that a browser does not compile it. */
        private boolean inIgnoredDeclaration;

        ModuleInspector(XMLReader parser) {
            super(parser);
        }

        @Override
        public void setDocumentLocator(Locator documentLocator) {
            locator = documentLocator;
            super.setDocumentLocator(documentLocator);
        }

        @Override
        public void startPrefixMapping(String prefix, String uri) throws SAXException {
            if (LATER_FUNCTION_NAMESPACES.contains(uri)) {
                laterFunctionPrefixes.add(prefix);
            }
            super.startPrefixMapping(prefix, uri);
        }

        @Override
        public void startElement(String uri, String local, String name, Attributes attributes) throws SAXException {
            OpenElement parent = openElements.element();
            OpenElement element = new OpenElement();
            element.xsltName = uri.equals(NamespaceConstant.XSLT) ? local : "";
            openElements.push(element);
            if (Xslt1Names.ROOTS.contains(parent.xsltName)) {
                inspectDeclaration(element, attributes);
            } else if (!element.xsltName.isEmpty()) {
                inspectInstruction(element, parent, attributes);
            }
            for (int i = 0; i < attributes.getLength(); i++) {
                if (attributes.getURI(i).equals(element.xsltName.isEmpty() ? NamespaceConstant.XSLT : "")) {
                    inspectXsltAttribute(element, attributes.getLocalName(i), attributes.getValue(i));
                } else if (element.xsltName.isEmpty()) {
                    XPath1Scanner.listExpressions(attributes.getValue(i)).forEach(this::inspectExpression);
                }
            }
            if (element.xsltName.equals("variable") || element.xsltName.equals("param")) {
                if (isAvailabilityTest(attributes.getValue("select"))) {
                    availabilityVariables.add(attributes.getValue("name"));
                }
            }
            super.startElement(uri, local, name, attributes);
        }

        private void inspectDeclaration(OpenElement element, Attributes attributes) {
            inIgnoredDeclaration = !Xslt1Names.DECLARATIONS.contains(element.xsltName);
            if (element.xsltName.equals("function")) {
                element.owner = attributes.getValue("name") + "()";
                addConstruct("xsl:function");
            } else if (element.xsltName.equals("template") && attributes.getValue("match") == null) {
                element.owner = requireNonNullElse(attributes.getValue("name"), ENTRY_POINT);
            } else {
                element.guarded = inIgnoredDeclaration;
            }
        }

        private void inspectInstruction(OpenElement element, OpenElement parent, Attributes attributes) {
            element.guarded = parent.hasGuardedBranch || isAvailabilityTest(attributes.getValue("test"));
            parent.hasGuardedBranch = element.guarded && parent.xsltName.equals("choose");
            if (element.xsltName.equals("fallback")) {
                parent.guarded |= Xslt1Names.getAllowedAttributes(parent.xsltName) == null;
            } else if (element.xsltName.equals("call-template")) {
                element.callees.add(requireNonNullElse(attributes.getValue("name"), ENTRY_POINT));
            } else if (isConditionalSecondaryResult(element, attributes)) {
                element.guarded = true;
            } else if (Xslt1Names.LATER_INSTRUCTIONS.contains(element.xsltName)) {
                addConstruct("xsl:" + element.xsltName);
            } else if (element.xsltName.equals("value-of") && attributes.getValue("select") == null) {
                addConstruct("xsl:value-of without select");
            }
        }

        /** Such output is a batch processor's option. A styled document has only its principal result. */
        private boolean isConditionalSecondaryResult(OpenElement element, Attributes attributes) {
            return element.xsltName.equals("result-document")
                    && attributes.getValue("href") != null
                    && openElements.stream().anyMatch(ancestor -> ancestor.xsltName.matches("if|when|otherwise"));
        }

        private void inspectXsltAttribute(OpenElement element, String name, String value) {
            boolean isLater = switch (name) {
                case "expand-text", "tunnel" -> value.strip().matches("yes|true|1");
                case "xpath-default-namespace" -> !value.isBlank();
                case "use-when" -> !isAvailabilityTest(value);
                case "mode" -> value.contains("#");
                case "select" -> LATER_SELECT_ELEMENTS.contains(element.xsltName);
                default -> false;
            };
            if (isLater) {
                addConstruct(name + "=\"" + value + "\"");
            } else if (Xslt1Names.EXPRESSION_ATTRIBUTES.contains(name)) {
                inspectExpression(value);
            } else {
                XPath1Scanner.listExpressions(value).forEach(this::inspectExpression);
            }
        }

        private void inspectExpression(String expression) {
            XPath1Scanner.Result result = XPath1Scanner.scan(expression);
            if (result.invalidToken() != null && !inIgnoredDeclaration) {
                // A browser compiles every expression, so a syntax error counts in an unused template too.
                openElements.forEach(element -> element.owner = ENTRY_POINT);
                addConstruct("the expression \"" + expression + "\"");
            }
            for (String function : result.functionNames()) {
                int colon = function.indexOf(':');
                if (colon < 0
                        ? !Xslt1Names.FUNCTIONS.contains(function)
                        : laterFunctionPrefixes.contains(function.substring(0, colon))) {
                    addConstruct(function + "()");
                } else {
                    openElements.element().callees.add(function + "()");
                }
            }
        }

        private void addConstruct(String description) {
            Location location = new Loc(locator.getSystemId(), locator.getLineNumber(), locator.getColumnNumber());
            openElements.element().constructs.add(new StylesheetNote(location, description));
        }

        @Override
        public void endElement(String uri, String local, String name) throws SAXException {
            OpenElement element = openElements.pop();
            OpenElement parent = openElements.element();
            if (!element.guarded && (openElements.size() == 1 || Xslt1Names.ROOTS.contains(parent.xsltName))) {
                element.constructs.forEach(construct -> constructsByOwner.add(element.owner, construct));
                calleesByOwner.addAll(element.owner, element.callees);
            } else if (!element.guarded) {
                parent.constructs.addAll(element.constructs);
                parent.callees.addAll(element.callees);
            }
            super.endElement(uri, local, name);
        }
    }
}
