package dev.platen.headless;

import java.io.Console;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.util.ReflectionUtils;

/**
 * The standard streams of a command. The result goes to {@code out}, and all other messages to {@code err}.
 *
 * @param interactive whether the streams are a TTY, so that a line can be overwritten
 */
public record Terminal(InputStream in, PrintStream out, PrintStream err, boolean interactive) {

    public static Terminal ofProcess() {
        return new Terminal(
                System.in,
                System.out,
                System.err,
                Stream.ofNullable(System.console()).anyMatch(Terminal::isTerminal));
    }

    /** Since Java 22 a {@link Console} can exist without a TTY, and {@code isTerminal()} distinguishes the two. */
    private static boolean isTerminal(Console console) {
        Method isTerminal = ReflectionUtils.findMethod(Console.class, "isTerminal");
        return isTerminal == null || Objects.equals(ReflectionUtils.invokeMethod(isTerminal, console), true);
    }
}
