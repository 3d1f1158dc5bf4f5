package dev.platen.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;

/** A site in a temporary directory, with methods that edit its files. */
public final class TestSite implements AutoCloseable {

    private final Path parent;
    private final Path root;

    private TestSite() {
        try {
            parent = Files.createTempDirectory("platen-site").toRealPath();
            root = Files.createDirectory(parent.resolve("site"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Creates an empty site directory. */
    public static TestSite createEmpty() {
        return new TestSite();
    }

    /** Creates an English site whose stylesheet prints a page's text, and whose home page is "home". */
    public static TestSite createMinimal() {
        return createEmpty()
                .write("site.xml", "<site stylesheet='xsl/site.xsl'/>")
                .write("xsl/site.xsl", createPrintingStylesheet("", "string(/)"))
                .write("pages/index.xml", "<page><content>home</content></page>");
    }

    /** A copy of the sample site. */
    public static TestSite createSample() {
        return createEmpty().copy(Path.of("config", "site"), "");
    }

    /** An XSLT 3.0 stylesheet with the prefixes {@code p} and {@code xs} in scope. */
    public static String createStylesheet(String declarations) {
        return """
                <xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen" \
                xmlns:xs="http://www.w3.org/2001/XMLSchema" exclude-result-prefixes="#all">%s</xsl:stylesheet>""".formatted(declarations);
    }

    /** A stylesheet that declares the space-separated {@code parameters}, and prints an XPath's value as text. */
    public static String createPrintingStylesheet(String parameters, String xpath) {
        return createStylesheet(parameters.replaceAll("\\S+", "<xsl:param name='$0'/>")
                + "<xsl:output method='text'/><xsl:template match='/'><xsl:value-of select=\"" + xpath
                + "\"/></xsl:template>");
    }

    /** Returns {@code markup} preceded by an {@code xml-stylesheet} instruction for {@code href}. */
    public static String createStyledDocument(String href, String markup) {
        return "<?xml-stylesheet type='text/xsl' href='" + href + "'?>\n" + markup;
    }

    public Path getRoot() {
        return root;
    }

    /**
     * Resolves {@code path} against the root. One that starts with {@code ../} is outside the site, but is also deleted
     * on close.
     */
    public Path resolvePath(String path) {
        return root.resolve(path).normalize();
    }

    @CanIgnoreReturnValue
    public TestSite write(String path, String text) {
        return write(path, text.getBytes(UTF_8));
    }

    @CanIgnoreReturnValue
    public TestSite write(String path, byte[] bytes) {
        return edit(path, file -> Files.write(file, bytes));
    }

    /** Adds {@code pages/NAME.xml} with {@code children}, and {@code xsl/NAME.xsl} with {@code stylesheet}. */
    @CanIgnoreReturnValue
    public TestSite addPage(String name, String children, String stylesheet) {
        return write("pages/" + name + ".xml", "<page stylesheet='xsl/" + name + ".xsl'>" + children + "</page>")
                .write("xsl/" + name + ".xsl", stylesheet);
    }

    /** Replaces {@code text} in the file at {@code path}, and asserts that it was present. */
    @CanIgnoreReturnValue
    public TestSite replace(String path, String text, String replacement) {
        return edit(path, file -> {
            String before = Files.readString(file);
            assertThat(before).contains(text);
            Files.writeString(file, before.replace(text, replacement));
        });
    }

    @CanIgnoreReturnValue
    public TestSite link(String path, String target) {
        return edit(path, file -> Files.createSymbolicLink(file, Path.of(target)));
    }

    @CanIgnoreReturnValue
    public TestSite copy(Path directory, String to) {
        return edit(to, target -> FileSystemUtils.copyRecursively(directory, target));
    }

    @CanIgnoreReturnValue
    public TestSite delete(String path) {
        return edit(path, FileSystemUtils::deleteRecursively);
    }

    private interface Edit {
        void apply(Path file) throws IOException;
    }

    private TestSite edit(String path, Edit edit) {
        try {
            Files.createDirectories(resolvePath(path).getParent());
            edit.apply(resolvePath(path));
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        FileSystemUtils.deleteRecursively(parent);
    }
}
