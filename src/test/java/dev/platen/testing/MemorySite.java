package dev.platen.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.FileVersion;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.XmlEngine;
import dev.platen.xml.saxon.output.OutputBuffer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmNode;
import org.springframework.http.MediaType;

/** Runs stylesheets over files held in memory, for tests of XSLT itself that need no server. */
public final class MemorySite implements SiteFiles {

    public static final XmlEngine ENGINE = new XmlEngine(List.of());

    private final Map<String, byte[]> files = new ConcurrentHashMap<>();
    private final SharedXmlCache xmlCache = new SharedXmlCache(ENGINE, this);

    /** Wraps declarations in a stylesheet of the given version. */
    public static String createStylesheet(String version, String declarations) {
        return "<xsl:stylesheet version='%s' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>%s</xsl:stylesheet>"
                .formatted(version, declarations);
    }

    @CanIgnoreReturnValue
    public MemorySite withFile(String path, String text) {
        return withFile(path, text.getBytes(UTF_8));
    }

    @CanIgnoreReturnValue
    public MemorySite withFile(String path, byte[] bytes) {
        files.put(path, bytes);
        return this;
    }

    public SharedXmlCache getXmlCache() {
        return xmlCache;
    }

    public Transformation createTransformation() {
        return new Transformation(xmlCache, Clock.systemUTC(), this);
    }

    /** Transforms {@code document} with {@code stylesheet}, in the document's access scope. */
    public String render(String document, String stylesheet) {
        return render(createTransformation(), document, stylesheet);
    }

    public String render(String document, String stylesheet, Map<String, String> parameters) {
        return render(
                createTransformation(),
                document,
                stylesheet,
                name -> parameters.containsKey(name) ? new XdmAtomicValue(parameters.get(name)) : null);
    }

    public String render(Transformation transformation, String document, String stylesheet) {
        return render(transformation, document, stylesheet, name -> null);
    }

    private String render(
            Transformation transformation, String document, String stylesheet, Transformation.Parameters parameters) {
        FileAccessScope accessScope = FileAccessScope.of(document);
        CompiledStylesheet compiled = transformation.getStylesheet(stylesheet, accessScope);
        XdmNode source = transformation.getDocument(document, compiled.getStrippingRule());
        OutputBuffer out = new OutputBuffer();
        String mediaType = transformation
                .run(source, List.of(compiled), accessScope, parameters)
                .writeMarkup(out);
        return new String(out.toByteArray(), MediaType.parseMediaType(mediaType).getCharset())
                .replaceFirst("^\\uFEFF", "");
    }

    @Override
    public FileVersion getVersion(String path) {
        byte[] bytes = files.get(path);
        return bytes == null ? null : new FileVersion(bytes.length, bytes);
    }

    @Override
    public InputStream open(String path) throws IOException {
        byte[] bytes = files.get(path);
        if (bytes == null) {
            throw new NoSuchFileException(null, null, "there is no file " + path);
        }
        return new ByteArrayInputStream(bytes);
    }
}
