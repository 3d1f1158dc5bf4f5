package dev.platen.bench;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.xml.transform.Source;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.View;
import org.springframework.web.servlet.view.xslt.XsltView;

/** Spring's {@link XsltView}, with its stylesheets compiled once, its documents in memory and no indenting. */
@Controller
@Profile("xslt-view")
class XsltViewController {

    private final TransformerFactory factory;
    private final Map<String, Supplier<Source>> documents = new HashMap<>();
    private final Map<String, View> views = new HashMap<>();

    XsltViewController(
            @Value("${directory}") String directory, @Value("${engine}") Engine engine, ApplicationContext context)
            throws IOException, TransformerException {
        factory = engine.createFactory();
        for (Map.Entry<String, byte[]> file :
                InputFiles.readFiles(Path.of(directory), "*.x?l").entrySet()) {
            String uri = Path.of(directory, file.getKey()).toUri().toString();
            documents.put(file.getKey(), engine.createSourceSupplier(file.getValue(), uri, factory));
        }
        for (String page : List.of("article", "catalog", "report")) {
            views.put(page, createView(page + ".xsl", context));
        }
    }

    private View createView(String stylesheet, ApplicationContext context) {
        XsltView view = new XsltView() {
            @Override
            protected TransformerFactory newTransformerFactory(@Nullable Class<? extends TransformerFactory> unused) {
                return factory;
            }

            @Override
            protected Source getStylesheetSource() {
                return getDocument(stylesheet);
            }
        };
        view.setUrl(stylesheet);
        view.setSourceKey("source");
        view.setIndent(false);
        view.setUriResolver((href, base) -> getDocument(href));
        view.setApplicationContext(context);
        return view;
    }

    private Source getDocument(String name) {
        return requireNonNull(documents.get(name), name).get();
    }

    @GetMapping("/{page}")
    ModelAndView renderPage(@PathVariable String page, @RequestParam String q, HttpServletResponse response) {
        // Most pages then fit in the buffer and are sent with a Content-Length.
        response.setBufferSize(65536);
        return new ModelAndView(requireNonNull(views.get(page)), Map.of("source", getDocument(page + ".xml"), "q", q));
    }
}
