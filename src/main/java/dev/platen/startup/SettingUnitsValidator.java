package dev.platen.startup;

import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.StartupException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.util.unit.DataSize;

/**
 * Fails startup if a {@code platen.*} duration or size other than 0 has no unit, as {@code site.xml} does. Any default
 * unit misreads either {@code timeout=10} or {@code timeout=5000} by a factor of 1000.
 */
@Component
class SettingUnitsValidator implements BeanFactoryPostProcessor, Ordered {

    private static final Pattern NONZERO_INTEGER = Pattern.compile("[+-]?0*[1-9]\\d*");

    private static final Map<Class<?>, String> UNITS =
            Map.of(Duration.class, "ms, s, m, h or d", DataSize.class, "B, KB, MB or GB");

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        Binder binder = Binder.get(beans.getBean(Environment.class));
        List<String> errors = new ArrayList<>();
        SettingTypes.findAll(beans).forEach((name, type) -> {
            if (UNITS.containsKey(type)) {
                String value = StringUtils.trimAllWhitespace(
                        requireNonNullElse(binder.bind(name, String.class).orElse(null), ""));
                if (NONZERO_INTEGER.matcher(value).matches()) {
                    errors.add("%s is %s, without a unit (%s).".formatted(name, value, UNITS.get(type)));
                }
            }
        });
        if (!errors.isEmpty()) {
            throw new StartupException(String.join("\n", errors), "Append the unit, as in 10s or 64MB.");
        }
    }

    /** Runs before any bean reads a setting. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }
}
