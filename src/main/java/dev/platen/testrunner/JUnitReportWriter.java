package dev.platen.testrunner;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.xml.saxon.XmlSyntax;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes results in the JUnit XML format that CI servers read, with one suite per test file. */
public final class JUnitReportWriter {

    private final XMLStreamWriter xml;

    private JUnitReportWriter(XMLStreamWriter xml) {
        this.xml = xml;
    }

    /** Replaces {@code file}, and creates its directory if necessary. */
    public static void writeReport(List<TestResult> results, Path file) throws IOException {
        Path directory = file.toAbsolutePath().getParent();
        if (directory != null && !Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            new JUnitReportWriter(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8"))
                    .writeSuites(results);
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private void writeSuites(List<TestResult> results) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        startElement("testsuites");
        writeTotals(results);
        Map<String, List<TestResult>> resultsByFile =
                results.stream().collect(groupingBy(result -> result.location().file(), LinkedHashMap::new, toList()));
        for (Map.Entry<String, List<TestResult>> suite : resultsByFile.entrySet()) {
            startElement("testsuite");
            writeAttribute("name", suite.getKey());
            writeTotals(suite.getValue());
            for (TestResult result : suite.getValue()) {
                writeTestCase(result);
            }
            xml.writeEndElement();
        }
        xml.writeEndDocument();
        xml.close();
    }

    private void writeTotals(List<TestResult> results) throws XMLStreamException {
        writeAttribute("tests", results.size());
        writeAttribute(
                "failures", results.stream().filter(TestResult::hasFailed).count());
        writeAttribute("errors", 0);
        writeTime(results);
    }

    private void writeTestCase(TestResult result) throws XMLStreamException {
        startElement("testcase");
        writeAttribute("name", result.location().message());
        writeAttribute("classname", result.location().file());
        writeAttribute("file", result.location().file());
        writeAttribute("line", result.location().line());
        writeTime(List.of(result));
        if (result.hasFailed()) {
            startElement("failure");
            writeAttribute(
                    "message",
                    result.failures().get(0).message().lines().findFirst().orElse(""));
            xml.writeCharacters(replaceInvalidCharacters(
                    result.failures().stream().map(Diagnostic::formatWithTrace).collect(joining("\n"))));
            xml.writeEndElement();
        }
        if (!result.messages().isEmpty()) {
            startElement("system-out");
            xml.writeCharacters(replaceInvalidCharacters(String.join("\n", result.messages())));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private void writeTime(List<TestResult> results) throws XMLStreamException {
        long nanos = results.stream()
                .mapToLong(result -> result.duration().toNanos())
                .sum();
        writeAttribute("time", String.format(Locale.ROOT, "%.3f", nanos / 1e9));
    }

    private void startElement(String name) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(name);
    }

    private void writeAttribute(String name, Object value) throws XMLStreamException {
        xml.writeAttribute(name, replaceInvalidCharacters(value.toString()));
    }

    /** A failure may quote a binary response, and the writer does not check its characters. */
    private static String replaceInvalidCharacters(String text) {
        return text.codePoints()
                .mapToObj(codePoint -> XmlSyntax.isXmlCharacter(codePoint) ? Character.toString(codePoint) : "\uFFFD")
                .collect(joining());
    }
}
