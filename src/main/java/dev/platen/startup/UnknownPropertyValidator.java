package dev.platen.startup;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.diagnostics.StartupException;
import dev.platen.site.SiteDirectory;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.Ordered;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.stereotype.Component;

/**
 * Fails startup if a {@code platen.*} property is not a declared setting. Environment variables are not validated:
 * Kubernetes sets {@code PLATEN_PORT} for a service of that name, and a site may define its own.
 */
@Component
class UnknownPropertyValidator implements BeanFactoryPostProcessor, Ordered {

    /** These are read before any bean is created, so no properties record declares them. */
    private static final List<String> EARLY_PROPERTIES = List.of("platen.site", "platen.data-dir", "platen.dev");

    private static final List<String> INTERNAL_PROPERTIES =
            List.of(SiteDirectory.STATIC_PROPERTY, "platen.database.use");

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        ConfigurableEnvironment environment = beans.getBean(ConfigurableEnvironment.class);
        List<String> configured = findConfiguredNames(environment);
        if (configured.isEmpty()) {
            return;
        }
        List<String> declared = Stream.concat(EARLY_PROPERTIES.stream(), SettingTypes.findAll(beans).keySet().stream())
                .toList();
        List<String> normalizedNames =
                declared.stream().map(UnknownPropertyValidator::normalizeName).toList();
        List<String> errors = configured.stream()
                .filter(name -> !normalizedNames.contains(normalizeName(name)))
                // In YAML, a group whose members are all commented out is a property with an empty value.
                .filter(name ->
                        normalizedNames.stream().noneMatch(setting -> setting.startsWith(normalizeName(name) + "."))
                                || !environment.getProperty(name, "").isEmpty())
                .map(name -> "There is no setting \"" + name + "\"" + NameSuggester.suggest(name, declared))
                .toList();
        if (!errors.isEmpty()) {
            throw new StartupException(
                    String.join("\n", errors), "Correct the name or remove it. docs/settings.md lists the settings.");
        }
    }

    /** Runs before the database is opened, since a misspelled setting may have been meant to change its location. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    private static List<String> findConfiguredNames(ConfigurableEnvironment environment) {
        return environment.getPropertySources().stream()
                .filter(source -> !(source instanceof SystemEnvironmentPropertySource))
                .flatMap(source -> source instanceof EnumerablePropertySource<?> enumerable
                        ? Stream.of(enumerable.getPropertyNames())
                        : Stream.empty())
                .filter(name -> name.toLowerCase(Locale.ROOT).startsWith("platen."))
                .filter(name -> !EARLY_PROPERTIES.contains(name) && !INTERNAL_PROPERTIES.contains(name))
                .distinct()
                .toList();
    }

    /** Relaxed binding treats {@code page-cache}, {@code page_cache} and {@code pageCache} as the same name. A key or index in brackets is ignored. */
    private static String normalizeName(String name) {
        return name.replaceFirst("\\[.*]$", "")
                .toLowerCase(Locale.ROOT)
                .replace("-", "")
                .replace("_", "");
    }
}
