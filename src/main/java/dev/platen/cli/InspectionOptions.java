package dev.platen.cli;

import static dev.platen.inspection.InspectionReport.formatMillis;

import dev.platen.headless.CommandException;
import dev.platen.headless.Pluralizer;
import dev.platen.inspection.InspectedParameter;
import dev.platen.inspection.InspectionReport;
import dev.platen.xml.saxon.Inspection;
import dev.platen.xml.saxon.ProfileEntry;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which {@code render} prints part of an {@link InspectionReport} instead of the page. */
final class InspectionOptions {

    @Option(names = "--inputs", description = "Print the source document and the stylesheets' parameters.")
    private boolean printsInputs;

    @Option(
            names = "--step",
            paramLabel = "N",
            description = "Print the result of the Nth stylesheet of the chain. 0 is the source document.")
    private @Nullable Integer stepNumber;

    @Option(names = "--profile", description = "Print the time spent in each template, function and global variable.")
    private boolean printsProfile;

    boolean isAnySet() {
        return printsInputs || stepNumber != null || printsProfile;
    }

    Inspection.Level getLevel() {
        if (printsProfile) {
            return Inspection.Level.PROFILE;
        }
        return stepNumber == null ? Inspection.Level.MESSAGES : Inspection.Level.RESULTS;
    }

    /** Prints the requested parts that were recorded, which a failed render may lack. */
    void printReport(InspectionReport report, PrintStream out) {
        if (report.inspection().getSteps().isEmpty()) {
            return;
        }
        if (printsInputs) {
            out.writeBytes(formatInputs(report).getBytes(StandardCharsets.UTF_8));
        }
        if (stepNumber != null) {
            printStep(report, stepNumber, out);
        }
        if (printsProfile) {
            out.writeBytes(formatProfile(report).getBytes(StandardCharsets.UTF_8));
        }
    }

    private static String formatInputs(InspectionReport report) {
        List<Inspection.Step> steps = report.inspection().getSteps();
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < steps.size(); index++) {
            text.append("Step " + (index + 1) + ": "
                    + report.formatPath(steps.get(index).stylesheet()) + "\n");
        }
        text.append("\nSource document\n")
                .append(report.inspection()
                        .createValueFormatter()
                        .formatIndented(steps.get(0).source())
                        .indent(2));
        for (InspectedParameter parameter : report.getParameters()) {
            text.append("\n$" + parameter.name() + " (" + parameter.summary() + ")\n");
            if (parameter.value() != null) {
                text.append(parameter.value().indent(2));
            }
        }
        return text.toString();
    }

    private static void printStep(InspectionReport report, int number, PrintStream out) {
        List<Inspection.Step> steps = report.inspection().getSteps();
        if (number < 0 || number > steps.size()) {
            // After a failure the length of the chain is unknown, and the failure is the cause to report.
            if (report.failure() == null) {
                throw new CommandException("--step must be from 0 to %d: the page has %s."
                        .formatted(steps.size(), Pluralizer.formatCount(steps.size(), "stylesheet")));
            }
            return;
        }
        XdmNode result =
                number == 0 ? steps.get(0).source() : steps.get(number - 1).result();
        if (result != null) {
            String markup = report.inspection().createValueFormatter().formatValue(result);
            out.writeBytes((markup + "\n").getBytes(StandardCharsets.UTF_8));
        } else if (report.page() != null) {
            out.writeBytes(report.page().getBody());
        }
    }

    private static String formatProfile(InspectionReport report) {
        String rowFormat = "%10s %10s %9s  %s\n";
        StringBuilder text = new StringBuilder(rowFormat.formatted("Self ms", "Total ms", "Calls", "Component"));
        for (ProfileEntry entry : report.profile()) {
            text.append(rowFormat.formatted(
                    formatMillis(entry.selfNanos()),
                    formatMillis(entry.totalNanos()),
                    entry.callCount(),
                    report.formatLocation(entry.component()) + " "
                            + entry.component().message()));
        }
        return text + "The render took " + formatMillis(report.duration().toNanos()) + " ms.\n";
    }
}
