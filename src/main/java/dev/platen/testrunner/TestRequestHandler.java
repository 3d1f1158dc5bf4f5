package dev.platen.testrunner;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.headless.CommandException;
import dev.platen.headless.HttpErrorFormatter;
import dev.platen.headless.InputDocument;
import dev.platen.headless.OfflineRenderer;
import dev.platen.inspection.InspectionReport;
import dev.platen.render.PagePipeline;
import dev.platen.render.RenderedPage;
import dev.platen.render.RouteHandler;
import dev.platen.response.ResponsePolicy;
import dev.platen.response.StaticMediaTypes;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageFormat;
import dev.platen.site.routing.RouteTarget;
import dev.platen.sources.SourceFixtures;
import dev.platen.xml.saxon.Inspection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** Responds to the request of one test as the server responds to a browser. Single-use. */
final class TestRequestHandler implements RouteHandler {

    private final TestCase test;
    private final OfflineRenderer renderer;
    private final StaticMediaTypes mediaTypes;
    private final HttpHeaders headers = new HttpHeaders();
    private int status = HttpStatus.OK.value();
    private byte[] body = {};
    private @Nullable XdmNode formattingObjects;
    private String cause = "";
    private List<String> messages = List.of();

    TestRequestHandler(TestCase test, OfflineRenderer siteRenderer, StaticMediaTypes mediaTypes) {
        SourceFixtures fixtures = new SourceFixtures(
                test.fixtures().stream().collect(toMap(TestCase.Fixture::source, TestCase.Fixture::document)));
        this.test = test;
        this.mediaTypes = mediaTypes;
        this.renderer = siteRenderer.withUser(test.user()).mapInputProviders(fixtures::wrapProvider);
    }

    /**
     * Returns the response, which is not followed if it is a redirect.
     *
     * @throws InvalidTestException if the test cannot apply to its route, or the error page fails
     */
    PageResponse handleRequest() throws IOException {
        ResponsePolicy.of(renderer.generation()).siteHeaders().forEach(headers::set);
        try {
            PagePipeline.dispatch(renderer.generation().router().findTarget(parsePath()), this);
        } catch (ResponseStatusException rejection) {
            sendError(rejection, test.url().path() + " " + HttpErrorFormatter.formatError(rejection));
        } catch (DiagnosticException failure) {
            sendError(new ResponseStatusException(HttpStatus.INTERNAL_SERVER_ERROR), failure.formatWithTraces());
        } catch (CommandException unreadableInput) {
            throw new InvalidTestException(test.location().withMessage(String.valueOf(unreadableInput.getMessage())));
        }
        return new PageResponse(status, headers, body, formattingObjects, cause, messages);
    }

    private LocalizedPath parsePath() {
        return renderer.parsePath(test.url().path(), test.language());
    }

    @Override
    public void handlePage(RouteTarget.ToPage target) throws IOException {
        boolean isDownload = renderer.isDownload(target);
        requireApplicable(target, isDownload);
        LocalizedPath path = parsePath();
        String signInUrl = renderer.findSignInRedirect(target, path, test.url());
        Map<String, List<String>> query = test.url().decodeQuery();
        if (signInUrl != null) {
            status = HttpStatus.SEE_OTHER.value();
            headers.set(HttpHeaders.LOCATION, signInUrl);
        } else if (isDownload) {
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            headers.putAll(renderer.writeDownload(target, path, query, content));
            body = content.toByteArray();
        } else {
            renderPage(target, path, query);
        }
    }

    /** A replacement that has no effect would let the test pass on the real data. */
    private void requireApplicable(RouteTarget.@Nullable ToPage target, boolean isDownload) {
        for (TestCase.Fixture fixture : test.fixtures()) {
            if (target == null || !SourceFixtures.isBound(renderer.generation(), target.page(), fixture.source())) {
                throw new InvalidTestException(fixture.location()
                        .withMessage(
                                target == null
                                        ? test.url().path() + " matches no page, so it takes no <data>"
                                        : "%s has no <data> for the source \"%s\""
                                                .formatted(target.page().file(), fixture.source())));
            }
        }
        if (test.input() != null && (target == null || isDownload)) {
            throw new InvalidTestException(test.location()
                    .withMessage("no stylesheet renders " + test.url().path() + ", so it takes no <input>"));
        }
    }

    private void renderPage(RouteTarget.ToPage target, LocalizedPath path, Map<String, List<String>> query) {
        InputDocument input = test.input();
        InspectionReport report = InspectionReport.record(
                renderer.generation(),
                Inspection.Level.RESULTS,
                inspection -> input == null
                        ? renderer.withInspection(inspection).render(target, path, query)
                        : input.render(renderer.withInspection(inspection), target, path, query));
        messages = report.formatMessages();
        sendPage(report.getPageOrThrow());
        if (target.page().format() == PageFormat.PDF) {
            List<Inspection.Step> steps = report.inspection().getSteps();
            formattingObjects = requireNonNull(steps.get(steps.size() - 1).result());
        }
    }

    private void sendPage(RenderedPage page) {
        status = page.getStatus();
        headers.set(HttpHeaders.CONTENT_TYPE, page.getMediaType());
        page.getHeaders().forEach(headers::set);
        body = page.getBody();
    }

    private void sendError(ResponseStatusException rejection, String description) {
        cause = description;
        try {
            RenderedPage errorPage = renderer.renderErrorPage(rejection, parsePath());
            if (errorPage != null) {
                sendPage(errorPage);
            }
        } catch (DiagnosticException errorPageFailure) {
            throw new InvalidTestException(test.location()
                    .withMessage("the status is %d, and its error page failed\n%s\n%s"
                            .formatted(rejection.getStatusCode().value(), cause, errorPageFailure.formatWithTraces())));
        } catch (ResponseStatusException errorPageRejection) {
            // The server then sends its default error page, with the same status.
            cause += "\nThe error page failed too: " + errorPageRejection.getMessage();
        }
        status = rejection.getStatusCode().value();
    }

    @Override
    public boolean shouldTransformStyledFile() {
        return true;
    }

    @Override
    public void handleFile(RouteTarget.ToFile file) throws IOException {
        requireApplicable(null, false);
        mediaTypes.findMediaType(file.path()).ifPresent(headers::setContentType);
        try (InputStream content = renderer.generation().files().open(file.path())) {
            body = content.readAllBytes();
        }
    }

    @Override
    public void handleRedirect(RouteTarget.Redirect redirect) {
        requireApplicable(null, false);
        status = redirect.status();
        headers.set(HttpHeaders.LOCATION, redirect.createLocation(test.url().query()));
    }

    @Override
    public void handleNotFound() throws IOException {
        requireApplicable(null, false);
        RouteHandler.super.handleNotFound();
    }

    @Override
    public void handleProxy(RouteTarget.ToProxy proxy) {
        throw new InvalidTestException(test.location()
                .withMessage("the path matches the proxy route " + proxy.pattern()
                        + ", and only the server contacts an upstream"));
    }
}
