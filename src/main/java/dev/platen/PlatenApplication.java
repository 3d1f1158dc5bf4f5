package dev.platen;

import dev.platen.cli.CommandLineLauncher;
import dev.platen.headless.Terminal;
import dev.platen.memory.FatalErrorHandler;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** Platen's entry point: {@code java -jar platen.jar [COMMAND] [DIR] [--property=value…]}. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class PlatenApplication {

    public static void main(String[] args) {
        Thread.setDefaultUncaughtExceptionHandler(new FatalErrorHandler());
        CommandLineLauncher.run(Terminal.ofProcess(), args).ifPresent(System::exit);
    }
}
