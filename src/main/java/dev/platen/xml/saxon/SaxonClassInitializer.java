package dev.platen.xml.saxon;

import dev.platen.xml.FileAccessScope;
import dev.platen.xml.FileVersion;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.saxon.output.OutputBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import org.springframework.core.io.ClassPathResource;

/**
 * Initializes Saxon's core classes on one thread, by rendering a small page. Their static initializers refer to each
 * other, so the threads that compile a site's stylesheets in parallel could otherwise deadlock in class initialization.
 */
public final class SaxonClassInitializer {

    private static boolean initialized;

    private SaxonClassInitializer() {}

    /** Must return before Saxon is used on more than one thread. The first caller initializes, and others block. */
    public static synchronized void initializeClasses() {
        if (!initialized) {
            new Page().run();
            initialized = true;
        }
    }

    private static final class Page implements Runnable, SiteFiles {

        @Override
        public void run() {
            SharedXmlCache xmlCache = new SharedXmlCache(new XmlEngine(List.of()), this);
            Transformation transformation = new Transformation(xmlCache, Clock.systemUTC(), this);
            List<CompiledStylesheet> chain =
                    List.of(transformation.getStylesheet("xsl/page.xsl", FileAccessScope.PAGE));
            transformation
                    .run(xmlCache.getDocument("xsl/page.xml").getOrThrow(), chain, FileAccessScope.PAGE, name -> null)
                    .writeMarkup(new OutputBuffer());
        }

        @Override
        public FileVersion getVersion(String path) {
            return new FileVersion(0, path);
        }

        @Override
        public InputStream open(String path) throws IOException {
            return new ClassPathResource(path.replace("xsl/", "saxon-init/"), Page.class.getClassLoader())
                    .getInputStream();
        }
    }
}
