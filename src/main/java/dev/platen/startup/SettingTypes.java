package dev.platen.startup;

import java.lang.reflect.Parameter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.bind.Name;

/** Lists the settings that Platen's {@code @ConfigurationProperties} records declare, without creating a bean. */
final class SettingTypes {

    private SettingTypes() {}

    /** The type of each setting, by its canonical name. */
    static Map<String, Class<?>> findAll(ListableBeanFactory beans) {
        Map<String, Class<?>> types = new LinkedHashMap<>();
        for (String beanName : beans.getBeanDefinitionNames()) {
            // Boot starts the name of a properties bean with its prefix, so no other bean's type is resolved.
            Class<?> type = beanName.startsWith("platen") ? beans.getType(beanName, false) : null;
            if (type != null && type.isAnnotationPresent(ConfigurationProperties.class)) {
                collectTypes(type.getAnnotation(ConfigurationProperties.class).value(), type, types);
            }
        }
        return types;
    }

    private static void collectTypes(String name, Class<?> type, Map<String, Class<?>> types) {
        if (!type.isRecord()) {
            types.put(name, type);
            return;
        }
        for (Parameter parameter : BeanUtils.getResolvableConstructor(type).getParameters()) {
            collectTypes(name + "." + getSettingName(parameter), parameter.getType(), types);
        }
    }

    private static String getSettingName(Parameter parameter) {
        Name nameAnnotation = parameter.getAnnotation(Name.class);
        return nameAnnotation == null
                ? DataObjectPropertyName.toDashedForm(parameter.getName())
                : nameAnnotation.value();
    }
}
