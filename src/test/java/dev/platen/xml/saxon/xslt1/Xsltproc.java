package dev.platen.xml.saxon.xslt1;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.testing.Tools;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs libxslt, the reference. A test that uses it is skipped where it is not installed. */
final class Xsltproc {

    private Xsltproc() {}

    static String run(Path stylesheet, Path document, Path directory, Charset encoding)
            throws IOException, InterruptedException {
        Path result = Files.createTempFile(directory, "result", "");
        Tools.runProgram(
                "xsltproc", "--nonet", "--output", result.toString(), stylesheet.toString(), document.toString());
        return Files.readString(result, encoding);
    }

    static String render(String stylesheet, String document, Path directory) throws IOException, InterruptedException {
        return run(
                Files.writeString(directory.resolve("a.xsl"), stylesheet),
                Files.writeString(directory.resolve("source.xml"), document),
                directory,
                UTF_8);
    }
}
