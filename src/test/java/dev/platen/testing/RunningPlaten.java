package dev.platen.testing;

import dev.platen.PlatenApplication;
import dev.platen.refresh.RefreshListener;
import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** The complete application in the test's JVM, on free ports. */
public final class RunningPlaten extends PlatenClient implements AutoCloseable {

    private final ConfigurableApplicationContext context;

    private RunningPlaten(ConfigurableApplicationContext context) {
        this.context = context;
    }

    /** Serves {@code site}. Each setting is {@code name=value}. */
    public static RunningPlaten start(TestSite site, String... settings) {
        return start(site.getRoot(), null, settings);
    }

    /** Serves {@code site}, replacing the system clock with {@code clock} unless it is null. */
    public static RunningPlaten start(Path site, Clock clock, String... settings) {
        Map<String, String> properties = new LinkedHashMap<>(
                Map.of("platen.site", site.toString(), "server.port", "0", "management.server.port", "0"));
        // Many tests refresh to install pages that fail or hang on purpose, and count renders and loads.
        properties.put("platen.refresh.check.max-pages", "0");
        Stream.of(settings).map(setting -> setting.split("=", 2)).forEach(pair -> properties.put(pair[0], pair[1]));
        SpringApplication application = new SpringApplication(PlatenApplication.class);
        application.setRegisterShutdownHook(false);
        if (clock != null) {
            application.addInitializers((GenericApplicationContext context) -> context.registerBean(
                    "testClock", Clock.class, () -> clock, definition -> definition.setPrimary(true)));
        }
        return new RunningPlaten(application.run(
                properties.entrySet().stream().map(setting -> "--" + setting).toArray(String[]::new)));
    }

    /** Registers {@code listener} for all later refreshes. By default it runs after Platen's listeners. */
    public void addListener(RefreshListener listener) {
        context.getBeanFactory().registerSingleton(listener.toString(), listener);
    }

    public <T> T getBean(Class<T> type) {
        return context.getBean(type);
    }

    @Override
    public int getPort() {
        return context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    @Override
    public int getManagementPort() {
        return context.getEnvironment().getRequiredProperty("local.management.port", Integer.class);
    }

    @Override
    public void close() {
        context.close();
    }
}
