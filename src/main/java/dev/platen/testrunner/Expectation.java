package dev.platen.testrunner;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.xml.saxon.XmlEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.util.StringUtils;

/** One {@code <expect>}. A null component is not checked. */
record Expectation(
        Diagnostic location,
        @Nullable Integer status,
        @Nullable String redirect,
        @Nullable String header,
        @Nullable String value,
        @Nullable String contains,
        @Nullable XPathAssertion select) {

    private static final int MAX_EXCERPT_LENGTH = 300;

    static Expectation read(DefinitionElement expect, XmlEngine engine) {
        List<String> names = List.of("status", "select", "contains", "redirect", "header");
        for (String name : names) {
            if (expect.getNode().attribute(name) != null && expect.getAttribute(name) == null) {
                expect.report("the attribute \"" + name + "\" is empty");
            }
        }
        if (names.stream().map(expect.getNode()::attribute).allMatch(Objects::isNull)) {
            expect.report("<expect> needs one of the attributes " + String.join(", ", names));
        }
        String value = expect.getNode().attribute("value");
        if (value != null && expect.getAttribute("header") == null) {
            expect.report("value needs header; to compare a selection, write select=\"//h1 = 'Title'\"");
        }
        return new Expectation(
                expect.createDiagnostic(""),
                expect.getInteger("status", 200, 599),
                expect.getAttribute("redirect"),
                expect.getAttribute("header"),
                value,
                expect.getNode().attribute("contains"),
                XPathAssertion.compile(expect, engine));
    }

    /** Returns the failures of everything except the status, which {@link TestRunner} checks first. */
    Stream<Diagnostic> findFailures(PageResponse response, XmlEngine engine) {
        List<@Nullable String> failures = new ArrayList<>();
        if (redirect != null) {
            failures.add(checkHeader(HttpHeaders.LOCATION, redirect, response));
        }
        if (header != null) {
            failures.add(checkHeader(header, value, response));
        }
        if (contains != null && !response.decodeBody().contains(contains)) {
            failures.add("the body does not contain \"%s\"; it begins with: %s"
                    .formatted(
                            contains,
                            StringUtils.truncate(response.decodeBody().replaceAll("\\s+", " "), MAX_EXCERPT_LENGTH)));
        }
        if (select != null) {
            failures.add(select.findFailure(response, engine));
        }
        return failures.stream().filter(Objects::nonNull).map(location::withMessage);
    }

    private static @Nullable String checkHeader(String name, @Nullable String expected, PageResponse response) {
        String actual = response.headers().getFirst(name);
        if (actual == null) {
            return "the response has no header " + name;
        }
        return expected == null || expected.equals(actual)
                ? null
                : "expected %s to be \"%s\", but it is \"%s\"".formatted(name, expected, actual);
    }
}
