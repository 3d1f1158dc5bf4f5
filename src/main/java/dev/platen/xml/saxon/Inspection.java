package dev.platen.xml.saxon;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.SiteFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import org.jspecify.annotations.Nullable;

/**
 * Records the steps and messages of the latest {@link Transformation} that it was set on, and optionally profiles it.
 * Not thread-safe.
 */
public final class Inspection {

    /** What an inspection records. Each level includes the previous ones. */
    public enum Level {
        /** The inputs of each step, intermediate results and messages. The transformation runs as usual. */
        MESSAGES,
        /** Also the XSL-FO tree of a PDF, for which the last stylesheet runs twice. */
        RESULTS,
        /** Also the time per template and function, for which the stylesheets are compiled again. */
        PROFILE
    }

    /**
     * One stylesheet of the chain.
     *
     * @param parameters the global parameters that it declares, by name; null if the stylesheet's default applies
     * @param result null if the step failed, or if its result was serialized without a tree
     */
    public record Step(
            String stylesheet,
            XdmNode source,
            Map<String, @Nullable XdmValue> parameters,
            @Nullable XdmNode result) {}

    public static final int MAX_MESSAGE_COUNT = 1000;

    private final XmlEngine engine;
    private final Level level;
    private final Profiler profiler = new Profiler();
    private final Map<String, CompiledStylesheet> profiledStylesheets = new HashMap<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<Diagnostic> messages = new ArrayList<>();
    private Map<String, XdmValue> pageValues = Map.of();
    private long omittedMessageCount;
    private boolean recording;

    public Inspection(XmlEngine engine, Level level) {
        this.engine = engine;
        this.level = level;
    }

    public Level getLevel() {
        return level;
    }

    /** Sets the page's own data and arguments by parameter name, whether or not a stylesheet declares them. */
    public void setPageValues(Map<String, XdmValue> pageValues) {
        this.pageValues = Map.copyOf(pageValues);
    }

    public Map<String, XdmValue> getPageValues() {
        return pageValues;
    }

    /** Discards what an earlier transformation recorded. */
    void startRecording() {
        steps.clear();
        messages.clear();
        omittedMessageCount = 0;
        profiler.start();
        recording = true;
    }

    void stopRecording() {
        profiler.stop();
        recording = false;
    }

    /** Returns an instrumented copy of {@code shared} when profiling, so that other renders are unaffected. */
    CompiledStylesheet selectStylesheet(CompiledStylesheet shared, FileAccessScope accessScope, SiteFiles files) {
        if (level != Level.PROFILE) {
            return shared;
        }
        return profiledStylesheets.computeIfAbsent(shared.path(), path -> {
            CompiledStylesheet copy = NamePoolLimiter.runUnlimited(
                    () -> new StylesheetCompiler(engine, new DependencyRecorder(files), accessScope, path).compile());
            profiler.instrumentStylesheet(copy);
            return copy;
        });
    }

    void recordStep(CompiledStylesheet stylesheet, NodeInfo source, Transformation.Parameters parameters) {
        if (recording) {
            Map<String, @Nullable XdmValue> values = new TreeMap<>();
            stylesheet
                    .parameters()
                    .forEach(name -> values.put(name.getLocalPart(), parameters.get(name.getLocalPart())));
            steps.add(new Step(stylesheet.path(), new XdmNode(source), values, null));
        }
    }

    void recordResult(NodeInfo result) {
        Step step = steps.remove(steps.size() - 1);
        steps.add(new Step(step.stylesheet(), step.source(), step.parameters(), new XdmNode(result)));
    }

    void recordMessage(Diagnostic message) {
        if (recording && messages.size() < MAX_MESSAGE_COUNT) {
            messages.add(message);
        } else if (recording) {
            omittedMessageCount++;
        }
    }

    /** Returns the steps that started, in execution order. */
    public List<Step> getSteps() {
        return List.copyOf(steps);
    }

    /** Returns the first {@link #MAX_MESSAGE_COUNT} outputs of {@code xsl:message} and {@code trace()}. */
    public List<Diagnostic> getMessages() {
        return List.copyOf(messages);
    }

    public long getOmittedMessageCount() {
        return omittedMessageCount;
    }

    /** Returns the components that ran, by descending self time. Empty unless the level is {@link Level#PROFILE}. */
    public List<ProfileEntry> getProfile() {
        return profiler.getEntries();
    }

    public ValueFormatter createValueFormatter() {
        return new ValueFormatter(engine.getProcessor());
    }
}
