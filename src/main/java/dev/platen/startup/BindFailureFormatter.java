package dev.platen.startup;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.origin.PropertySourceOrigin;
import org.springframework.boot.origin.TextResourceOrigin;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.convert.ConversionFailedException;
import org.springframework.util.unit.DataSize;

/** Describes an invalid setting value without the Java types and annotations that Boot's message contains. */
final class BindFailureFormatter {

    private BindFailureFormatter() {}

    /** Returns null to defer to Boot's failure analyzers. */
    static @Nullable FailureAnalysis analyzeFailure(BindException failure) {
        ConfigurationProperty setting = failure.getProperty();
        if (setting != null && failure.getCause() instanceof ConversionFailedException conversion) {
            String expected = describeExpectedValue(conversion.getTargetType().getObjectType());
            return expected == null
                    ? null
                    : new FailureAnalysis(
                            "%s is \"%s\"%s."
                                    .formatted(failure.getName(), conversion.getValue(), formatOrigin(setting)),
                            "Set it to " + expected + ".",
                            failure);
        }
        // The messages of Platen's properties records already name the setting and its valid range.
        String causeMessage = NestedExceptionUtils.getMostSpecificCause(failure).getMessage();
        return causeMessage != null && causeMessage.startsWith("platen.")
                ? new FailureAnalysis(causeMessage + ".", "Correct it, or remove it to get the default.", failure)
                : null;
    }

    private static @Nullable String describeExpectedValue(Class<?> type) {
        if (type == Duration.class) {
            return "a time with its unit, such as 500ms, 5s, 15m or 12h";
        }
        if (type == DataSize.class) {
            return "a size with its unit, such as 512KB or 64MB";
        }
        if (type == Integer.class || type == Long.class) {
            return "a whole number, up to " + (type == Long.class ? Long.MAX_VALUE : Integer.MAX_VALUE);
        }
        return type == Boolean.class ? "true or false" : null;
    }

    private static String formatOrigin(ConfigurationProperty setting) {
        return setting.getOrigin() instanceof PropertySourceOrigin source
                        && source.getOrigin() instanceof TextResourceOrigin file
                ? ", in " + file
                : "";
    }
}
