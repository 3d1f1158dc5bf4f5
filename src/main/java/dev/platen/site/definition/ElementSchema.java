package dev.platen.site.definition;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.xml.saxon.XmlEngine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import net.sf.saxon.s9api.Axis;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.streams.Predicates;
import net.sf.saxon.s9api.streams.Steps;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.StringUtils;
import org.xml.sax.InputSource;

/**
 * The attributes and children that an element allows. They are read from the XSD that editors use, so the two cannot
 * diverge. An XSD validator is not used, because its messages are obscure and suggest no names. Values are validated by
 * {@link DefinitionElement}, which is more lenient than a schema can be.
 *
 * <p>The supported subset of XML Schema is elements, element references, named complex types, attributes, attribute
 * groups, {@code xs:any} and {@code xs:anyAttribute}.
 */
final class ElementSchema {

    private final Set<String> attributes = new TreeSet<>();
    private final Set<String> required = new TreeSet<>();
    private final Map<String, ElementSchema> children = new TreeMap<>();
    private boolean allowsAnyContent;
    private boolean allowsAnyAttribute;
    private boolean allowsText;

    static ElementSchema loadRootSchema(String kind, XmlEngine engine) {
        String name = "schema/" + kind + ".xsd";
        try (InputStream file = new ClassPathResource(name).getInputStream()) {
            XdmNode schema = engine.parse(new InputSource(file), name).getOutermostElement();
            return of(requireNonNull(findDeclaration(schema, "element", kind)), schema, new HashMap<>());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ElementSchema of(XdmNode element, XdmNode schema, Map<XdmNode, ElementSchema> schemasByType) {
        XdmNode declaration = requireNonNullElse(findDeclaration(schema, "element", element.attribute("ref")), element);
        XdmNode type =
                requireNonNullElse(findDeclaration(schema, "complexType", declaration.attribute("type")), declaration);
        ElementSchema elementSchema = schemasByType.get(type);
        if (elementSchema == null) {
            elementSchema = new ElementSchema();
            schemasByType.put(type, elementSchema);
            elementSchema.allowsText = type.attribute("type") != null;
            elementSchema.collectDeclarations(type, schema, schemasByType);
        }
        return elementSchema;
    }

    private void collectDeclarations(XdmNode parent, XdmNode schema, Map<XdmNode, ElementSchema> schemasByType) {
        allowsText |= "true".equals(parent.attribute("mixed"));
        for (XdmNode component : parent.children(Predicates.isElement())) {
            String name = component.attribute(component.attribute("ref") == null ? "name" : "ref");
            switch (component.getNodeName().getLocalName()) {
                case "element" -> children.put(name, of(component, schema, schemasByType));
                case "attributeGroup" ->
                    collectDeclarations(
                            requireNonNull(findDeclaration(schema, "attributeGroup", name)), schema, schemasByType);
                case "any" -> allowsAnyContent = true;
                case "anyAttribute" -> allowsAnyAttribute = component.attribute("namespace") == null;
                case "attribute" -> {
                    attributes.add(name);
                    if ("required".equals(component.attribute("use"))) {
                        required.add(name);
                    }
                }
                default -> collectDeclarations(component, schema, schemasByType);
            }
        }
    }

    private static @Nullable XdmNode findDeclaration(XdmNode schema, String kind, @Nullable String name) {
        return name == null
                ? null
                : schema.select(Steps.child(kind).where(Predicates.attributeEq("name", name)))
                        .findFirst()
                        .orElse(null);
    }

    void validate(DefinitionElement element) {
        if (!allowsAnyAttribute) {
            validateAttributes(element);
        }
        if (allowsAnyContent) {
            return;
        }
        if (!allowsText) {
            element.getNode().children(Predicates.isText()).forEach(text -> {
                if (!text.getStringValue().isBlank()) {
                    element.report("<%s> contains unexpected text: \"%s\""
                            .formatted(
                                    element.getName(),
                                    StringUtils.truncate(text.getStringValue().strip(), 40)));
                }
            });
        }
        for (DefinitionElement child : element.getChildren()) {
            ElementSchema elementSchema = children.get(child.getName());
            if (elementSchema == null) {
                child.report("<%s> cannot contain <%s>%s"
                        .formatted(element.getName(), child.getName(), formatHint(child.getName(), children.keySet())));
            } else {
                elementSchema.validate(child);
            }
        }
    }

    private void validateAttributes(DefinitionElement element) {
        element.getNode().axisIterator(Axis.ATTRIBUTE).forEachRemaining(attribute -> {
            String name = attribute.getNodeName().getLocalName();
            // Namespaced attributes are extensions by the author or an editor, and are not validated.
            if (attribute.getNodeName().getNamespace().isEmpty() && !attributes.contains(name)) {
                element.report("<%s> has no attribute \"%s\"%s"
                        .formatted(element.getName(), name, formatHint(name, attributes)));
            }
        });
        for (String name : required) {
            if (element.getAttribute(name) == null) {
                element.report("<%s> needs the attribute \"%s\"".formatted(element.getName(), name));
            }
        }
    }

    private static String formatHint(String name, Set<String> allowed) {
        String hint = NameSuggester.suggest(name, allowed);
        return hint.isEmpty() && !allowed.isEmpty() ? "; it takes " + String.join(", ", allowed) : hint;
    }
}
