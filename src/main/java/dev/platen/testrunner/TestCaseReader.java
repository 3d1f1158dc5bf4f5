package dev.platen.testrunner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.platen.accounts.AccountPolicy;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.headless.InputDocument;
import dev.platen.headless.RequestUrl;
import dev.platen.site.Generation;
import dev.platen.site.SiteUser;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.DefinitionReader;
import dev.platen.site.i18n.SupportedLanguages;
import dev.platen.site.pages.RequiredRoles;
import dev.platen.sources.SiteSources;
import dev.platen.sources.loader.JsonToXmlConverter;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.LoadResult;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.saxon.ValueFormatter;
import dev.platen.xml.saxon.XmlEngine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.streams.Predicates;
import net.sf.saxon.s9api.streams.Steps;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** Reads the test files of a site, and collects all of their errors. Single-use. */
final class TestCaseReader {

    /** The user of a test that names no existing account. No generated ID is 0, so it owns no row. */
    private static final long DEFAULT_USER_ID = 0;

    private static final String DEFAULT_USER_NAME = "test";

    private final Generation generation;
    private final XmlEngine engine;
    private final TestFiles files;
    private final SharedXmlCache xmlCache;
    private final Function<String, Optional<SiteUser>> accountFinder;
    private final List<Diagnostic> diagnostics = new ArrayList<>();

    TestCaseReader(Generation generation, TestFiles files, Function<String, Optional<SiteUser>> accountFinder) {
        this.generation = generation;
        this.engine = generation.xmlCache().getEngine();
        this.files = files;
        this.xmlCache = new SharedXmlCache(engine, files);
        this.accountFinder = accountFinder;
    }

    /** Returns the tests in file and document order, or throws {@link DiagnosticException} with every error. */
    List<TestCase> readTests() throws IOException {
        List<TestCase> tests = new ArrayList<>();
        for (String path : files.listTestPaths()) {
            DefinitionElement root = new DefinitionReader(xmlCache, diagnostics).read(path, "tests");
            if (root == null) {
                continue;
            }
            if (root.getChildren().isEmpty()) {
                root.report("<tests> contains no <test>");
            }
            for (DefinitionElement test : root.getChildrenByKey("test", "name").values()) {
                tests.add(readTest(test));
            }
        }
        if (!diagnostics.isEmpty()) {
            throw new DiagnosticException(diagnostics);
        }
        return tests;
    }

    private TestCase readTest(DefinitionElement test) {
        SupportedLanguages languages = generation.settings().languages();
        RequestUrl url = test.parseAttribute(
                "path", "a URL path such as /products?page=2, with a percent sign written as %25", text -> {
                    Assert.isTrue(text.startsWith("/"), "relative");
                    RequestUrl parsed = RequestUrl.parse(text);
                    parsed.decodeQuery();
                    return parsed;
                });
        String language = test.parseAttribute("lang", "one of the site's languages, " + languages.getTags(), text -> {
            Assert.notNull(languages.findTag(text), "unknown language");
            return text;
        });
        List<TestCase.Fixture> fixtures = new ArrayList<>();
        test.getChildrenByKey("data", "source").forEach((source, data) -> fixtures.add(readFixture(source, data)));
        DefinitionElement input = test.getChild("input");
        return new TestCase(
                test.createDiagnostic(requireNonNullElse(test.getAttribute("name"), "")),
                requireNonNullElse(url, RequestUrl.parse("/")),
                language,
                readUser(test),
                test.parseAttribute("today", "a date such as 2030-01-31", TestCaseReader::parseDate),
                fixtures,
                input == null ? null : readInput(input),
                test.getChildren("expect").stream()
                        .map(expect -> Expectation.read(expect, engine))
                        .toList());
    }

    private static LocalDate parseDate(String text) {
        try {
            return LocalDate.parse(text);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private SiteUser readUser(DefinitionElement test) {
        AccountPolicy policy = AccountPolicy.of(generation);
        Map<String, String> state = new HashMap<>();
        test.getChildrenByKey("state", "name").forEach((name, element) -> {
            if (!policy.stateNames().contains(name)) {
                element.report(
                        "no <state> \"" + name + "\" in site.xml" + NameSuggester.suggest(name, policy.stateNames()));
            }
            state.put(name, requireNonNullElse(element.getNode().attribute("value"), ""));
        });
        String name = test.getAttribute("user");
        Set<String> roles = RequiredRoles.read(test).anyOf();
        if (roles.contains(RequiredRoles.SIGNED_OUT)) {
            test.report("roles cannot contain \"signed-out\"; omit user and roles to test an anonymous user");
        }
        if (name == null && roles.isEmpty()) {
            return new SiteUser(null, null, Set.of(), !state.isEmpty(), state);
        }
        if (!policy.enabled()) {
            test.report("this test signs in, but site.xml has no <accounts>");
            return SiteUser.ANONYMOUS;
        }
        SiteUser account = Optional.ofNullable(name)
                .flatMap(accountFinder)
                .orElse(new SiteUser(
                        DEFAULT_USER_ID, requireNonNullElse(name, DEFAULT_USER_NAME), Set.of(), true, state));
        Set<String> grantedRoles = roles.isEmpty()
                ? account.roles()
                : roles.stream().filter(RequiredRoles::isGrantable).collect(Collectors.toSet());
        return new SiteUser(account.id(), account.name(), grantedRoles, true, state);
    }

    private TestCase.Fixture readFixture(String source, DefinitionElement data) {
        Set<String> sourceNames = SiteSources.of(generation).byName().keySet();
        if (!sourceNames.contains(source)) {
            data.report("no source \"" + source + "\" in site.xml" + NameSuggester.suggest(source, sourceNames));
        }
        String file = data.getPath("file");
        XdmNode document = null;
        if (countDocuments(data) + (data.getBoolean("unavailable", false) ? 1 : 0) != 1 || hasText(data)) {
            data.report("<data> needs exactly one of file, a child element and unavailable=\"true\"");
        } else if (file != null) {
            document = loadFixtureFile(file, data);
        } else if (!data.getChildren().isEmpty()) {
            document = engine.createTreeWriter()
                    .copyNode(data.getChildren().get(0).getNode())
                    .finish();
        }
        return new TestCase.Fixture(data.createDiagnostic(""), source, Optional.ofNullable(document));
    }

    private static int countDocuments(DefinitionElement element) {
        return element.getChildren().size() + (element.getAttribute("file") == null ? 0 : 1);
    }

    private static boolean hasText(DefinitionElement element) {
        return element.getNode()
                .select(Steps.child(Predicates.isText()))
                .anyMatch(text -> !text.getStringValue().isBlank());
    }

    private @Nullable XdmNode loadFixtureFile(String file, DefinitionElement data) {
        try (InputStream content = new DependencyRecorder(files).open(file)) {
            if (StringUtils.endsWithIgnoreCase(file, ".json")) {
                return new JsonToXmlConverter(engine).convertBytes(content.readAllBytes());
            }
            LoadResult<XdmNode> document = xmlCache.getDocument(file);
            diagnostics.addAll(document.diagnostics());
            return document.value();
        } catch (IOException e) {
            data.report(String.valueOf(e.getMessage()));
        } catch (IllegalArgumentException invalidJson) {
            data.report(file + " is not valid JSON: " + invalidJson.getMessage());
        }
        return null;
    }

    private @Nullable InputDocument readInput(DefinitionElement input) {
        if (countDocuments(input) != 1 || hasText(input)) {
            input.report("<input> needs either file or one child element");
            return null;
        }
        String file = input.getPath("file");
        try (InputStream content = file == null ? serializeChild(input) : files.open(file)) {
            return new InputDocument(Path.of(requireNonNullElse(file, "input")), content);
        } catch (IOException e) {
            input.report(String.valueOf(e.getMessage()));
            return null;
        }
    }

    private InputStream serializeChild(DefinitionElement input) {
        ValueFormatter formatter = new ValueFormatter(engine.getProcessor());
        // Includes an xml-stylesheet instruction before the element.
        String markup = input.getNode()
                .select(Steps.child(Predicates.isText().negate()))
                .map(formatter::formatValue)
                .collect(Collectors.joining());
        return new ByteArrayInputStream(markup.getBytes(UTF_8));
    }
}
