package dev.platen.validation;

import dev.platen.xml.saxon.Transformation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.ValidatorHandler;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSInput;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An XSD 1.0 schema, run by the JDK. The schema is complete, so a document's {@code xsi:schemaLocation} is ignored. */
record XsdSchema(Schema schema) implements CompiledSchema {

    private static final String LOCALE_PROPERTY = "http://apache.org/xml/properties/locale";

    /** Saxon's resolver library bundles the W3C's schemas, such as {@code xml.xsd}. */
    private static final Pattern W3C_SCHEMA = Pattern.compile("https?://(www\\.w3\\.org(?:/\\w[\\w.-]*)+\\.xsd)");

    static XsdSchema compile(SchemaModules modules) {
        try {
            DOMImplementationLS dom = (DOMImplementationLS) DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .getDOMImplementation();
            SchemaFactory factory = SchemaFactory.newDefaultInstance();
            factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
            factory.setProperty(LOCALE_PROPERTY, Locale.ROOT);
            // Published schemas exceed the default of 5,000.
            factory.setProperty("jdk.xml.maxOccurLimit", "0");
            // Otherwise only the first import of a namespace is read.
            factory.setFeature("http://apache.org/xml/features/honour-all-schemaLocations", true);
            factory.setErrorHandler(new CompilationErrorHandler(modules));
            factory.setResourceResolver((type, namespace, publicId, href, baseUri) ->
                    href == null ? null : resolveInput(dom.createLSInput(), type, href, baseUri, modules));
            InputSource input = modules.openPrincipalModule();
            Schema schema = factory.newSchema(new StreamSource(input.getByteStream(), input.getSystemId()));
            modules.throwIfInvalid();
            return new XsdSchema(schema);
        } catch (SAXException | IOException | ParserConfigurationException e) {
            throw modules.toException(e);
        }
    }

    /** Always returns an input with a stream, since the JDK would otherwise open the URL itself. */
    private static LSInput resolveInput(
            LSInput input, String type, String href, @Nullable String baseUri, SchemaModules modules) {
        input.setSystemId(href);
        input.setBaseURI(baseUri);
        Matcher w3c = W3C_SCHEMA.matcher(
                href.contains(":") || baseUri == null ? href : baseUri.replaceFirst("[^/]*$", "") + href);
        ClassPathResource bundled = w3c.matches() ? new ClassPathResource("org/xmlresolver/" + w3c.group(1)) : null;
        try {
            if (bundled != null && bundled.exists()) {
                input.setByteStream(new ByteArrayInputStream(bundled.getContentAsByteArray()));
            } else {
                InputSource module = modules.openModule(href, baseUri);
                input.setSystemId(module.getSystemId());
                input.setByteStream(module.getByteStream());
            }
        } catch (IOException e) {
            // Old schemas name the DTD of XSD itself, which they do not need.
            input.setByteStream(
                    type.equals(XMLConstants.XML_DTD_NS_URI) ? InputStream.nullInputStream() : createFailingStream(e));
        }
        return input;
    }

    /** Defers {@code failure} to the first read, where the JDK reports it with the location of the import. */
    private static InputStream createFailingStream(IOException failure) {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                throw failure;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                throw failure;
            }
        };
    }

    private static final class CompilationErrorHandler extends DefaultHandler {

        private final SchemaModules modules;

        CompilationErrorHandler(SchemaModules modules) {
            this.modules = modules;
        }

        /** To the JDK, a module that cannot be read is only a warning. */
        @Override
        public void warning(SAXParseException warning) {
            if (warning.getException() instanceof IOException cause) {
                modules.report(warning, String.valueOf(cause.getMessage()));
            }
        }

        @Override
        public void error(SAXParseException error) {
            modules.error(error);
        }

        @Override
        public void fatalError(SAXParseException error) {
            modules.error(error);
        }
    }

    @Override
    public void validateDocument(XdmNode document, Transformation transformation, ViolationCollector violations) {
        SaxValidation validation = new SaxValidation(document, transformation, violations);
        ValidatorHandler validator = schema.newValidatorHandler();
        validator.setErrorHandler(validation);
        try {
            validator.setProperty(LOCALE_PROPERTY, Locale.ROOT);
        } catch (SAXException e) {
            throw new IllegalStateException("The JDK's validator rejects " + LOCALE_PROPERTY, e);
        }
        validation.runValidator(validator);
    }
}
