package dev.platen.cli;

import dev.platen.PlatenApplication;
import java.util.List;
import org.springframework.boot.SpringApplication;

/** Starts the application with its web server. Commands use {@link dev.platen.headless.CommandContext} instead. */
final class ServerLauncher {

    private ServerLauncher() {}

    /** Returns whether the server started. If not, Spring has already logged the cause. */
    static boolean start(List<String> settings) {
        try {
            SpringApplication.run(PlatenApplication.class, settings.toArray(String[]::new));
            return true;
        } catch (RuntimeException reportedBySpring) {
            return false;
        }
    }
}
