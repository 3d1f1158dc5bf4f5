package dev.platen.web.inspector;

import static dev.platen.inspection.InspectionReport.formatMillis;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.inspection.InspectedParameter;
import dev.platen.inspection.InspectionReport;
import dev.platen.render.RenderedPage;
import dev.platen.site.PageRequest;
import dev.platen.site.pages.PageFormat;
import dev.platen.sources.SourceUnavailableException;
import dev.platen.xml.saxon.Inspection;
import dev.platen.xml.saxon.ProfileEntry;
import dev.platen.xml.saxon.ValueFormatter;
import java.io.IOException;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.MediaType;
import org.springframework.web.server.ResponseStatusException;

/** Renders an {@link InspectionReport} as HTML. Every value becomes a text node, never markup. */
record InspectorPage(InspectionReport report, PageRequest request) {

    private static final int MAX_TEXT_LENGTH = 200_000;

    /** A longer value is collapsed. */
    private static final int MAX_EXPANDED_LINE_COUNT = 3;

    private static final int MAX_EXPANDED_LENGTH = 300;

    String renderHtml() throws IOException {
        Document page = Jsoup.parse(new ClassPathResource("dev/inspector.html").getContentAsString(UTF_8));
        page.outputSettings().prettyPrint(false);
        page.title("Inspect " + request.localizedPath().path());
        page.expectFirst("h1 span").text(request.localizedPath().path());
        page.expectFirst("#summary").text(formatSummary());
        appendFailure(page.expectFirst("#failure"));
        report.formatMessages().forEach(message -> appendCode(page.expectFirst("#messages"), message));
        appendSteps(page.expectFirst("#steps"));
        for (InspectedParameter parameter : report.getParameters()) {
            appendDetails(
                    page.expectFirst("#parameters"),
                    "$" + parameter.name(),
                    parameter.summary(),
                    requireNonNullElse(parameter.value(), ""));
        }
        appendProfile(page.expectFirst("#profile"));
        page.select("section:not(:has(pre, b, td))").remove();
        return page.outerHtml();
    }

    private String formatSummary() {
        RenderedPage page = report.page();
        return String.join(
                " · ",
                report.formatPath(request.page().file()),
                page == null ? "failed" : "status " + page.getStatus(),
                formatMillis(report.duration().toNanos()) + " ms",
                requireNonNullElse(request.user().name(), "anonymous"));
    }

    private void appendFailure(Element section) {
        RuntimeException failure = report.failure();
        if (failure instanceof DiagnosticException siteFailure) {
            appendCode(
                    section,
                    new DiagnosticException(report.generation().toDisplayPaths(siteFailure.getDiagnostics()))
                            .formatWithTraces());
        } else if (failure instanceof SourceUnavailableException unavailable) {
            appendCode(section, unavailable.toDiagnostic(report.generation()).toString());
        } else if (failure != null) {
            appendCode(section, String.valueOf(failure.getMessage()));
        }
    }

    private void appendSteps(Element section) {
        List<Inspection.Step> steps = report.inspection().getSteps();
        ValueFormatter formatter = report.inspection().createValueFormatter();
        for (int index = 0; index < steps.size(); index++) {
            Inspection.Step step = steps.get(index);
            if (index == 0) {
                appendDetails(section, "Source document", "", formatter.formatIndented(step.source()));
            }
            String title = "Step " + (index + 1);
            String stylesheet = report.formatPath(step.stylesheet());
            if (step.result() != null) {
                appendDetails(section, title, "result of " + stylesheet, formatter.formatIndented(step.result()));
            } else if (report.page() != null && request.page().format() == PageFormat.MARKUP) {
                appendDetails(section, title, "result of " + stylesheet, decodeBody(report.page()));
            } else {
                boolean isRejected = report.failure() instanceof ResponseStatusException;
                appendDetails(section, title, stylesheet + (isRejected ? "" : " failed"), "");
            }
        }
        if (report.page() != null) {
            StringBuilder headers =
                    new StringBuilder("Content-Type: " + report.page().getMediaType());
            report.page().getHeaders().forEach((name, value) -> headers.append("\n" + name + ": " + value));
            appendDetails(section, "Response", report.page().getBody().length + " bytes", headers.toString());
        }
    }

    private static String decodeBody(RenderedPage page) {
        return new String(
                page.getBody(),
                requireNonNullElse(MediaType.parseMediaType(page.getMediaType()).getCharset(), UTF_8));
    }

    private void appendProfile(Element section) {
        for (ProfileEntry entry : report.profile()) {
            Element row = section.expectFirst("tbody").appendElement("tr");
            Element component = row.appendElement("td");
            component.appendElement("code").text(entry.component().message());
            component.appendElement("small").text(report.formatLocation(entry.component()));
            row.appendElement("td").text(formatMillis(entry.selfNanos()));
            row.appendElement("td").text(formatMillis(entry.totalNanos()));
            row.appendElement("td").text(Long.toString(entry.callCount()));
        }
    }

    private static void appendDetails(Element section, String title, String description, String text) {
        Element heading;
        if (text.isEmpty()) {
            heading = section.appendElement("div").addClass("leaf");
        } else {
            Element details = section.appendElement("details");
            details.attr(
                    "open", text.length() <= MAX_EXPANDED_LENGTH && text.lines().count() <= MAX_EXPANDED_LINE_COUNT);
            heading = details.appendElement("summary");
            appendCode(details, text);
        }
        heading.appendElement("b").text(title);
        heading.appendText(" ").appendElement("span").text(description);
    }

    private static void appendCode(Element parent, String text) {
        parent.appendElement("pre")
                .text(
                        text.length() <= MAX_TEXT_LENGTH
                                ? text
                                : text.substring(0, MAX_TEXT_LENGTH) + "\n… truncated at " + MAX_TEXT_LENGTH
                                        + " characters; the render command prints all of it");
    }
}
