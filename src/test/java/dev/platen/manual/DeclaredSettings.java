package dev.platen.manual;

import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.springframework.beans.BeanUtils;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.util.ClassUtils;

/** The {@code platen.*} settings that the {@code @ConfigurationProperties} records declare. */
final class DeclaredSettings {

    /** All setting names. The initial three have no record, because they are read before any bean is created. */
    static final Set<String> NAMES = new TreeSet<>(List.of("platen.site", "platen.data-dir", "platen.dev"));

    /** The default of each setting that has a {@code @DefaultValue}. */
    static final Map<String, String> DEFAULTS = new TreeMap<>();

    /** The type of each setting that a record declares. */
    static final Map<String, Class<?>> TYPES = new TreeMap<>();

    static {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AnnotationTypeFilter(ConfigurationProperties.class));
        scanner.findCandidateComponents("dev.platen").forEach(candidate -> {
            Class<?> type = ClassUtils.resolveClassName(candidate.getBeanClassName(), null);
            addSettings(type.getAnnotation(ConfigurationProperties.class).value(), type);
        });
    }

    private DeclaredSettings() {}

    private static void addSettings(String prefix, Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        Parameter[] parameters = BeanUtils.getResolvableConstructor(type).getParameters();
        for (int i = 0; i < components.length; i++) {
            Name nameAnnotation = parameters[i].getAnnotation(Name.class);
            DefaultValue defaultValue = parameters[i].getAnnotation(DefaultValue.class);
            String name = prefix + "."
                    + (nameAnnotation == null
                            ? DataObjectPropertyName.toDashedForm(components[i].getName())
                            : nameAnnotation.value());
            if (components[i].getType().isRecord()) {
                addSettings(name, components[i].getType());
            } else {
                NAMES.add(name);
                TYPES.put(name, components[i].getType());
                if (defaultValue != null) {
                    DEFAULTS.put(name, String.join(",", defaultValue.value()));
                }
            }
        }
    }
}
