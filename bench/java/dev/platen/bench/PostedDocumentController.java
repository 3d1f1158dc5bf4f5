package dev.platen.bench;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.xml.transform.Templates;
import javax.xml.transform.TransformerException;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;
import org.springframework.context.annotation.Profile;
import org.springframework.core.env.Environment;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Transforms a request body through JAXP, with the stylesheet that the property {@code stylesheet.NAME} names. */
@RestController
@Profile("posted")
class PostedDocumentController {

    private final Environment environment;
    private final Map<String, Templates> stylesheets = new ConcurrentHashMap<>();

    PostedDocumentController(Environment environment) {
        this.environment = environment;
    }

    @PostMapping("/{name}")
    byte[] transformDocument(@PathVariable String name, InputStream body) throws TransformerException {
        if (!stylesheets.containsKey(name)) {
            File file = new File(environment.getRequiredProperty("stylesheet." + name));
            Engine engine = environment.getRequiredProperty("engine", Engine.class);
            stylesheets.put(name, engine.createFactory().newTemplates(new StreamSource(file)));
        }
        ByteArrayOutputStream result = new ByteArrayOutputStream(65536);
        requireNonNull(stylesheets.get(name))
                .newTransformer()
                .transform(new StreamSource(body), new StreamResult(result));
        return result.toByteArray();
    }
}
