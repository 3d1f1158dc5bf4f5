package dev.platen.validation;

import static java.util.Objects.requireNonNull;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.SiteUri;
import dev.platen.xml.saxon.ResourceResolvers;
import dev.platen.xml.saxon.XmlEngine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.xml.transform.Source;
import javax.xml.transform.sax.SAXSource;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.Serializer;
import net.sf.saxon.s9api.Xslt30Transformer;
import net.sf.saxon.s9api.XsltCompiler;
import net.sf.saxon.s9api.XsltExecutable;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.function.SingletonSupplier;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/** Converts a Schematron schema to the text of a stylesheet, and maps that stylesheet's errors back to the schema. */
final class SchematronTranspiler {

    private static final String LOCATION_NAMESPACE = "urn:platen:schematron";
    private static final String LOCATION_PREFIX = "platen-schematron";
    private static final Pattern LOCATION_ATTRIBUTE = Pattern.compile(":location=\"(\\d+) (\\d+) ([^\"]+)\"");
    private static final Set<String> LOCATED_NAMESPACES =
            Set.of("http://purl.oclc.org/dsdl/schematron", "http://www.w3.org/1999/XSL/Transform");

    /** It has its own processor, so that it is compiled once and outlives the site's engines. */
    private static final Supplier<XsltExecutable> TRANSPILER =
            SingletonSupplier.of(SchematronTranspiler::compileTranspiler);

    private SchematronTranspiler() {}

    private static XsltExecutable compileTranspiler() {
        XsltCompiler compiler = new Processor(false).newXsltCompiler();
        compiler.setResourceResolver(request -> openResource("content/transpile.xsl"));
        try {
            return compiler.compile(openResource("validation/schematron.xsl"));
        } catch (SaxonApiException e) {
            throw new IllegalStateException("Failed to compile validation/schematron.xsl", e);
        }
    }

    private static Source openResource(String name) {
        try {
            return new StreamSource(
                    new ByteArrayInputStream(new ClassPathResource(name).getContentAsByteArray()),
                    "classpath:/" + name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String transpileSchema(SchemaModules modules) {
        List<Diagnostic> diagnostics = new ArrayList<>();
        Xslt30Transformer transformer = TRANSPILER.get().load30();
        transformer.setErrorReporter(error -> {});
        transformer.setMessageHandler(
                message -> diagnostics.add(Diagnostic.inFile(modules.getPath(), message.getStringValue())));
        ResourceResolvers.setResolver(transformer, uri -> openModule(uri, modules), failure -> {
            if (failure instanceof DiagnosticException located) {
                diagnostics.addAll(located.getDiagnostics());
            } else {
                diagnostics.add(Diagnostic.inFile(
                        modules.getPath(), SiteUri.replaceUrisWithPaths(String.valueOf(failure.getMessage()))));
            }
        });
        StringWriter text = new StringWriter();
        Serializer serializer = transformer.newSerializer(text);
        // Puts each instruction on its own line, for locateError.
        serializer.setOutputProperty(Serializer.Property.INDENT, "yes");
        try {
            transformer.transform(openModule(SiteUri.of(modules.getPath()), modules), serializer);
            return text.toString();
        } catch (SaxonApiException | IOException e) {
            throw diagnostics.isEmpty() ? modules.toException(e) : new DiagnosticException(diagnostics);
        }
    }

    /** Scans the module first, because Saxon would not locate a syntax error. */
    private static Source openModule(String uri, SchemaModules modules) throws IOException {
        XmlEngine.scan(modules.openModule(uri, null), modules.getPath(), modules.createParser());
        return new SAXSource(new LocationFilter(modules.createParser(), uri), modules.openModule(uri, null));
    }

    /** Moves {@code error}, which is in the generated {@code stylesheet}, to the nearest preceding schema element. */
    static Diagnostic locateError(Diagnostic error, String stylesheet) {
        MatchResult location = stylesheet
                .lines()
                .limit(error.line())
                .flatMap(line -> LOCATION_ATTRIBUTE.matcher(line).results())
                .reduce((previous, next) -> next)
                .orElse(null);
        String file = location == null ? null : SiteUri.toSitePath(location.group(3));
        return location == null || file == null
                ? Diagnostic.inFile(error.file(), error.message())
                : new Diagnostic(
                        file,
                        Integer.parseInt(location.group(1)),
                        Integer.parseInt(location.group(2)),
                        error.message());
    }

    /** Adds the line, column and URI of each Schematron and XSLT element to it as an attribute. */
    private static final class LocationFilter extends XMLFilterImpl {

        private final String moduleUri;
        private @Nullable Locator locator;

        LocationFilter(XMLReader parser, String moduleUri) {
            super(parser);
            this.moduleUri = moduleUri;
        }

        @Override
        public void setDocumentLocator(Locator documentLocator) {
            locator = documentLocator;
            super.setDocumentLocator(documentLocator);
        }

        @Override
        public void startElement(String uri, String localName, String qualifiedName, Attributes attributes)
                throws SAXException {
            AttributesImpl extended = new AttributesImpl(attributes);
            if (LOCATED_NAMESPACES.contains(uri)) {
                String location =
                        requireNonNull(locator).getLineNumber() + " " + locator.getColumnNumber() + " " + moduleUri;
                super.startPrefixMapping(LOCATION_PREFIX, LOCATION_NAMESPACE);
                extended.addAttribute(LOCATION_NAMESPACE, "location", LOCATION_PREFIX + ":location", "CDATA", location);
            }
            super.startElement(uri, localName, qualifiedName, extended);
        }
    }
}
