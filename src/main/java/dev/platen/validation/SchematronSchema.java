package dev.platen.validation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.FileVersion;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.NodeCallback;
import dev.platen.xml.saxon.RecursionDepthException;
import dev.platen.xml.saxon.StylesheetCompiler;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.XmlEngine;
import dev.platen.xml.saxon.output.OutputBuffer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.s9api.streams.Steps;
import org.jspecify.annotations.Nullable;

/** An ISO Schematron schema, compiled to a stylesheet that runs with the sandbox and the limits of any other. */
record SchematronSchema(CompiledStylesheet stylesheet) implements CompiledSchema {

    private static final Pattern WARNING_LEVEL = Pattern.compile("(?i)warn(ing)?|info(rmation(al)?)?");
    private static final Pattern ERROR_LEVEL = Pattern.compile("(?i)error|fatal");

    static SchematronSchema compile(SchemaModules modules, XmlEngine engine, SiteFiles siteFiles) {
        String path = modules.getPath();
        String text = SchematronTranspiler.transpileSchema(modules);
        // The stylesheet takes the schema's path, which is the base URI of its includes and document() calls.
        SiteFiles files = new SiteFiles() {
            @Override
            public @Nullable FileVersion getVersion(String file) {
                return modules.getFiles().exists(file) ? siteFiles.getVersion(file) : null;
            }

            @Override
            public InputStream open(String file) throws IOException {
                return file.equals(path) ? new ByteArrayInputStream(text.getBytes(UTF_8)) : siteFiles.open(file);
            }
        };
        try {
            return new SchematronSchema(
                    new StylesheetCompiler(engine, new DependencyRecorder(files), FileAccessScope.SCHEMA, path)
                            .compile());
        } catch (DiagnosticException e) {
            throw new DiagnosticException(e.getDiagnostics().stream()
                    .map(error -> error.file().equals(path) ? SchematronTranspiler.locateError(error, text) : error)
                    .toList());
        }
    }

    @Override
    public void validateDocument(XdmNode document, Transformation transformation, ViolationCollector violations) {
        XdmValue callback = NodeCallback.createFunction((node, failure) -> addViolation(node, failure, violations));
        try {
            transformation
                    .run(
                            document,
                            List.of(stylesheet),
                            FileAccessScope.SCHEMA,
                            name -> name.equals("platen-report") ? callback : null)
                    .writeMarkup(new OutputBuffer());
        } catch (RecursionDepthException e) {
            throw e;
        } catch (DiagnosticException e) {
            // A global variable failed, usually on a value of the document.
            violations.addError(
                    document,
                    "The rules cannot be evaluated: "
                            + e.getDiagnostics().get(0).message(),
                    null);
        }
    }

    /** {@code failure} is an SVRL {@code failed-assert} element. */
    private static void addViolation(XdmNode node, XdmNode failure, ViolationCollector violations) {
        String message = failure.select(Steps.child())
                .map(XdmNode::getStringValue)
                .collect(Collectors.joining(" "))
                .strip()
                .replaceAll("\\s+", " ");
        List<String> levels = Stream.of("severity", "flag", "role")
                .map(failure::attribute)
                .filter(Objects::nonNull)
                .toList();
        if (levels.stream().anyMatch(WARNING_LEVEL.asMatchPredicate())
                && levels.stream().noneMatch(ERROR_LEVEL.asMatchPredicate())) {
            violations.addWarning(node, message, failure.attribute("id"));
        } else {
            violations.addError(node, message, failure.attribute("id"));
        }
    }
}
