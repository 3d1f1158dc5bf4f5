package dev.platen.testrunner;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.headless.AccountUsers;
import dev.platen.headless.CommandContext;
import dev.platen.headless.OfflineRenderer;
import dev.platen.response.StaticMediaTypes;
import dev.platen.site.SiteDirectory;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;

/**
 * Runs a site's tests one after another. A test only reads, so the tests are independent of their order.
 *
 * @param clock the clock of {@code commandContext}
 */
public record TestRunner(CommandContext commandContext, TestClock clock) {

    /**
     * Loads the site, and runs the tests whose file or name contains {@code filter}.
     *
     * @param onResult called after each test
     * @throws dev.platen.diagnostics.DiagnosticException if the site or a test file has errors; no test has run
     */
    public List<TestResult> runTests(String filter, Consumer<TestResult> onResult) throws IOException {
        OfflineRenderer renderer = OfflineRenderer.of(commandContext.loadSite(), commandContext);
        TestCaseReader reader = new TestCaseReader(
                renderer.generation(),
                new TestFiles(commandContext.getBean(SiteDirectory.class).root().resolve()),
                name -> Optional.ofNullable(AccountUsers.findUser(name, commandContext)));
        StaticMediaTypes mediaTypes = new StaticMediaTypes(commandContext.getEnvironment());
        List<TestResult> results = new ArrayList<>();
        for (TestCase test : reader.readTests()) {
            if (test.getName().contains(filter) || test.location().file().contains(filter)) {
                TestResult result = runTest(test, renderer, mediaTypes);
                onResult.accept(result);
                results.add(result);
            }
        }
        return results;
    }

    private TestResult runTest(TestCase test, OfflineRenderer renderer, StaticMediaTypes mediaTypes)
            throws IOException {
        long startNanos = System.nanoTime();
        clock.setDate(test.today());
        List<Diagnostic> failures;
        List<String> messages = List.of();
        try {
            PageResponse response = new TestRequestHandler(test, renderer, mediaTypes).handleRequest();
            messages = response.messages();
            failures = checkStatus(test, response);
            if (failures.isEmpty()) {
                failures = test.expectations().stream()
                        .flatMap(expectation -> expectation.findFailures(
                                response, renderer.generation().xmlCache().getEngine()))
                        .toList();
            }
        } catch (InvalidTestException e) {
            failures = List.of(e.getDiagnostic());
        }
        return new TestResult(test.location(), failures, messages, Duration.ofNanos(System.nanoTime() - startNanos));
    }

    /** Without an expected status, it must be 200, or any redirect status if a redirect is expected. */
    private static List<Diagnostic> checkStatus(TestCase test, PageResponse response) {
        List<Expectation> explicit = test.expectations().stream()
                .filter(expectation -> expectation.status() != null)
                .toList();
        if (!explicit.isEmpty()) {
            return explicit.stream()
                    .filter(expectation -> !Integer.valueOf(response.status()).equals(expectation.status()))
                    .map(expectation ->
                            describeStatus(expectation.location(), "status " + expectation.status(), response))
                    .toList();
        }
        boolean expectsRedirect = test.expectations().stream().anyMatch(expectation -> expectation.redirect() != null);
        boolean matches = expectsRedirect
                ? HttpStatusCode.valueOf(response.status()).is3xxRedirection()
                : response.status() == HttpStatus.OK.value();
        return matches
                ? List.of()
                : List.of(describeStatus(test.location(), expectsRedirect ? "a redirect" : "status 200", response));
    }

    private static Diagnostic describeStatus(Diagnostic location, String expected, PageResponse response) {
        String redirect = response.headers().getFirst(HttpHeaders.LOCATION);
        return location.withMessage("expected " + expected + ", but the status is " + response.status()
                + (redirect == null ? "" : ", a redirect to " + redirect)
                + (response.cause().isEmpty() ? "" : "\n" + response.cause()));
    }
}
