package dev.platen.bench.transform;

import dev.platen.render.body.BodyBuffer;
import dev.platen.render.body.BodyDocument;
import dev.platen.render.body.BodyParser;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.FileVersion;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.XmlEngine;
import dev.platen.xml.saxon.output.OutputBuffer;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;

/** Does what a renderer does for a request body, with all of its limits. */
final class PlatenProcessor {

    private static final String STYLESHEET_DIRECTORY = "data";

    /** Maps the file system's root to {@link #STYLESHEET_DIRECTORY}. */
    private static final class LocalFiles implements SiteFiles {

        @Override
        public @Nullable FileVersion getVersion(String path) {
            File file = toLocalPath(path).toFile();
            return file.isFile() ? new FileVersion(file.length(), file.lastModified()) : null;
        }

        @Override
        public InputStream open(String path) throws IOException {
            return Files.newInputStream(toLocalPath(path));
        }

        private static Path toLocalPath(String path) {
            return Path.of(path.substring(STYLESHEET_DIRECTORY.length()));
        }
    }

    private final XmlEngine engine = new XmlEngine(List.of());
    private final SharedXmlCache cache = new SharedXmlCache(engine, new LocalFiles());
    private final OutputBuffer output = new OutputBuffer();

    PreparedCase prepare(Path stylesheet, byte[] document) throws IOException {
        String path = STYLESHEET_DIRECTORY + stylesheet.toAbsolutePath();
        FileAccessScope scope = FileAccessScope.of(path);
        CompiledStylesheet compiled = cache.getStylesheet(path, scope).getOrThrow();
        BodyDocument body = new BodyDocument(
                BodyBuffer.readVerbatim(new ByteArrayInputStream(document), new AtomicLong(Long.MAX_VALUE)),
                false,
                null,
                "benchmark");
        return () -> {
            output.clear();
            Transformation transformation = new Transformation(cache, Clock.systemUTC(), this);
            XdmNode source = new BodyParser(body, engine, transformation::isCancelled)
                    .parseDocument(compiled.getStrippingRule(), false);
            transformation.run(source, List.of(compiled), scope, name -> null).writeMarkup(output);
            return output.toByteArray();
        };
    }
}
