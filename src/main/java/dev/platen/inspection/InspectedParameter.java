package dev.platen.inspection;

import static java.util.stream.Collectors.joining;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.xml.saxon.Inspection;
import dev.platen.xml.saxon.ValueFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import net.sf.saxon.s9api.XdmValue;
import org.jspecify.annotations.Nullable;

/**
 * One global parameter of an inspected render.
 *
 * @param summary its type and the steps that declare it, or why it has no value
 * @param value null if the page supplies none
 */
public record InspectedParameter(
        String name, String summary, @Nullable String value) {

    /** Lists the parameters that a step declares or the page supplies, sorted by name. */
    static List<InspectedParameter> listParameters(Inspection inspection) {
        Map<String, List<Integer>> stepNumbersByName = new TreeMap<>();
        Map<String, @Nullable XdmValue> values = new HashMap<>(inspection.getPageValues());
        inspection.getPageValues().keySet().forEach(name -> stepNumbersByName.put(name, new ArrayList<>()));
        Set<String> undeclaredNames = new TreeSet<>(stepNumbersByName.keySet());
        List<Inspection.Step> steps = inspection.getSteps();
        for (int index = 0; index < steps.size(); index++) {
            values.putAll(steps.get(index).parameters());
            for (String name : steps.get(index).parameters().keySet()) {
                stepNumbersByName
                        .computeIfAbsent(name, unused -> new ArrayList<>())
                        .add(index + 1);
                undeclaredNames.remove(name);
            }
        }
        ValueFormatter formatter = inspection.createValueFormatter();
        List<InspectedParameter> parameters = new ArrayList<>();
        stepNumbersByName.forEach((name, stepNumbers) -> {
            XdmValue value = values.get(name);
            String stepList = formatStepNumbers(stepNumbers);
            parameters.add(
                    value == null
                            ? new InspectedParameter(
                                    name,
                                    stepList + "; not supplied, so its default applies"
                                            + NameSuggester.suggest(name, undeclaredNames),
                                    null)
                            : new InspectedParameter(
                                    name,
                                    ValueFormatter.formatType(value) + "; " + stepList,
                                    formatter.formatIndented(value)));
        });
        return parameters;
    }

    private static String formatStepNumbers(List<Integer> stepNumbers) {
        if (stepNumbers.isEmpty()) {
            return "declared by no step that ran";
        }
        return (stepNumbers.size() == 1 ? "step " : "steps ")
                + stepNumbers.stream().map(String::valueOf).collect(joining(", "));
    }
}
