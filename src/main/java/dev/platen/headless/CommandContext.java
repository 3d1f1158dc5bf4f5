package dev.platen.headless;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.PlatenApplication;
import dev.platen.database.DatabaseAccessMode;
import dev.platen.refresh.RefreshListener;
import dev.platen.refresh.RefreshService;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.Generation;
import dev.platen.site.RefreshCause;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.JdbcClientAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.JdbcTemplateAutoConfiguration;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;

/** The application context of a command: it has no web server, and every bean is lazy. */
public final class CommandContext implements AutoCloseable {

    /** These loggers would repeat, at length, a startup failure that the command reports itself. */
    private static final List<String> FAILURE_LOGGERS = List.of(
            SpringApplication.class.getName(), "org.springframework.boot.diagnostics", "org.springframework.context");

    private final ConfigurableApplicationContext context;

    private CommandContext(ConfigurableApplicationContext context) {
        this.context = context;
    }

    public static CommandContext open(List<String> arguments, DatabaseAccessMode accessMode) {
        return open(arguments, accessMode, null);
    }

    /** Opens a context in which {@code clock}, unless it is null, replaces the system's. */
    public static CommandContext open(List<String> arguments, DatabaseAccessMode accessMode, @Nullable Clock clock) {
        // Boot would initialize Jackson and Tomcat, which a command does not use, and wait for them.
        System.setProperty("spring.backgroundpreinitializer.ignore", "true");
        Map<String, Object> defaults =
                new HashMap<>(Map.of("logging.level.root", "warn", "logging.pattern.console", "%level %message%n"));
        LoggingSystem logging = LoggingSystem.get(CommandContext.class.getClassLoader());
        for (String logger : FAILURE_LOGGERS) {
            // Set twice: for a failure before the logging properties are applied, and for one after.
            logging.setLogLevel(logger, LogLevel.OFF);
            defaults.put("logging.level." + logger, "off");
        }
        Map<String, Object> overrides = Map.of(
                DatabaseAccessMode.PROPERTY, accessMode, EnableAutoConfiguration.ENABLED_OVERRIDE_PROPERTY, false);

        SpringApplication application = new SpringApplication(PlatenApplication.class, CommandConfiguration.class);
        application.setWebApplicationType(WebApplicationType.NONE);
        application.setRegisterShutdownHook(false);
        application.setDefaultProperties(defaults);
        application.addInitializers(context -> {
            context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("command", overrides));
            context.getBeanFactory().registerSingleton("allLazy", new LazyInitPostProcessor());
            if (clock != null) {
                ((GenericApplicationContext) context)
                        .registerBean("commandClock", Clock.class, () -> clock, bean -> bean.setPrimary(true));
            }
        });
        return new CommandContext(application.run(arguments.toArray(String[]::new)));
    }

    /**
     * Loads the site as a starting server does.
     *
     * @throws dev.platen.diagnostics.DiagnosticException with every error in the site
     */
    @CanIgnoreReturnValue
    public Generation loadSite() {
        getBean(RefreshService.class).refresh(RefreshCause.START);
        return getBean(ArmedGenerationHolder.class).getGeneration();
    }

    /** Registers {@code listener} for each later {@link #loadSite}. */
    public void addListener(RefreshListener listener) {
        context.getBeanFactory().registerSingleton(listener.getClass().getName(), listener);
    }

    public <T> T getBean(Class<T> type) {
        return context.getBean(type);
    }

    public <T> List<T> getBeans(Class<T> type) {
        return context.getBeanProvider(type).orderedStream().toList();
    }

    public Environment getEnvironment() {
        return context.getEnvironment();
    }

    @Override
    public void close() {
        context.close();
    }

    /** Boot's lazy initialization excludes beans that run at startup, such as the one that loads the site. */
    private static final class LazyInitPostProcessor implements BeanFactoryPostProcessor {

        @Override
        public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
            for (String name : beans.getBeanDefinitionNames()) {
                if (beans.getBeanDefinition(name) instanceof AbstractBeanDefinition bean
                        && bean.getLazyInit() == null) {
                    bean.setLazyInit(true);
                }
            }
        }
    }

    /** The auto-configuration that commands need. Not a component, so that the server's component scan skips it. */
    @ImportAutoConfiguration({
        DataSourceTransactionManagerAutoConfiguration.class,
        JdbcClientAutoConfiguration.class,
        JdbcTemplateAutoConfiguration.class
    })
    static final class CommandConfiguration {

        /** An empty composite registry, which records nothing. */
        @Bean
        MeterRegistry meterRegistry() {
            return new CompositeMeterRegistry();
        }
    }
}
