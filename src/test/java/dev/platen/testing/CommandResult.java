package dev.platen.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.cli.CommandLineLauncher;
import dev.platen.headless.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.stream.Stream;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;

/** The exit code and output of a command that ran in the test's JVM. */
public final class CommandResult {

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final int exitCode;

    private CommandResult(String input, boolean interactive, Object... arguments) {
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                interactive);
        try {
            exitCode = CommandLineLauncher.run(
                            terminal, Stream.of(arguments).map(String::valueOf).toArray(String[]::new))
                    .orElseThrow();
        } finally {
            // A command raises the root log level, and other tests assert on INFO output.
            LoggingSystem.get(CommandResult.class.getClassLoader()).setLogLevel(null, LogLevel.INFO);
        }
    }

    /** Runs a command. Each argument is converted with {@link String#valueOf}, so it may be a path. */
    public static CommandResult runPlaten(Object... arguments) {
        return new CommandResult("", false, arguments);
    }

    public static CommandResult runWithInput(String input, Object... arguments) {
        return new CommandResult(input, false, arguments);
    }

    public static CommandResult runInteractively(Object... arguments) {
        return new CommandResult("", true, arguments);
    }

    @CanIgnoreReturnValue
    public CommandResult assertSuccess() {
        return assertExitCode(0);
    }

    @CanIgnoreReturnValue
    public CommandResult assertExitCode(int expected) {
        assertThat(exitCode).as("%s%s", getStdout(), getStderr()).isEqualTo(expected);
        assertThat(getStderr()).as("a stack trace").doesNotContain("\tat ");
        return this;
    }

    public byte[] getBytes() {
        return out.toByteArray();
    }

    public String getStdout() {
        return out.toString(UTF_8);
    }

    public String getStderr() {
        return err.toString(UTF_8);
    }
}
