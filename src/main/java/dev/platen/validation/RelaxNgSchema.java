package dev.platen.validation;

import com.thaiopensource.resolver.Identifier;
import com.thaiopensource.resolver.Input;
import com.thaiopensource.resolver.Resolver;
import com.thaiopensource.util.PropertyMapBuilder;
import com.thaiopensource.validate.IncorrectSchemaException;
import com.thaiopensource.validate.Schema;
import com.thaiopensource.validate.SchemaReader;
import com.thaiopensource.validate.ValidateProperty;
import com.thaiopensource.validate.prop.rng.RngProperty;
import com.thaiopensource.validate.rng.CompactSchemaReader;
import com.thaiopensource.validate.rng.SAXSchemaReader;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.saxon.Transformation;
import java.io.IOException;
import net.sf.saxon.s9api.XdmNode;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** A RELAX NG schema in XML or compact syntax, run by Jing. */
record RelaxNgSchema(Schema schema) implements CompiledSchema {

    static RelaxNgSchema compile(SchemaModules modules, boolean compact) {
        SchemaReader reader = compact ? CompactSchemaReader.getInstance() : SAXSchemaReader.getInstance();
        try {
            return compile(new SchemaModules(modules.getPath(), modules.getFiles()), reader, true);
        } catch (DiagnosticException e) {
            // ID checks are an extension, which a correct schema may be incompatible with, as through anyName.
            return compile(modules, reader, false);
        }
    }

    private static RelaxNgSchema compile(SchemaModules modules, SchemaReader reader, boolean checksIds) {
        PropertyMapBuilder properties = new PropertyMapBuilder();
        properties.put(ValidateProperty.ERROR_HANDLER, modules);
        properties.put(ValidateProperty.XML_READER_CREATOR, modules::createParser);
        properties.put(ValidateProperty.RESOLVER, new ModuleResolver(modules));
        if (checksIds) {
            RngProperty.CHECK_ID_IDREF.add(properties);
        }
        try {
            return new RelaxNgSchema(reader.createSchema(modules.openPrincipalModule(), properties.toPropertyMap()));
        } catch (IOException | SAXException | IncorrectSchemaException e) {
            throw modules.toException(e);
        }
    }

    /** Opens each module as it is resolved, so that Jing's fallback never opens a URL. */
    private record ModuleResolver(SchemaModules modules) implements Resolver {

        @Override
        public void resolve(Identifier identifier, Input input) throws IOException {
            InputSource module = modules.openModule(identifier.getUriReference(), identifier.getBase());
            input.setUri(module.getSystemId());
            input.setByteStream(module.getByteStream());
        }

        @Override
        public void open(Input input) throws IOException {
            if (!input.isOpen()) {
                resolve(new Identifier(input.getUri()), input);
            }
        }
    }

    @Override
    public void validateDocument(XdmNode document, Transformation transformation, ViolationCollector violations) {
        SaxValidation validation = new SaxValidation(document, transformation, violations);
        PropertyMapBuilder properties = new PropertyMapBuilder();
        properties.put(ValidateProperty.ERROR_HANDLER, validation);
        validation.runValidator(
                schema.createValidator(properties.toPropertyMap()).getContentHandler());
    }
}
