package dev.platen.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** External programs that some tests need. A test is skipped if its program is missing; CI does not allow skips. */
public final class Tools {

    private Tools() {}

    /** Finds the first of {@code names} on the PATH, or skips the test. */
    public static Path requireProgram(String... names) {
        Optional<Path> found = Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .map(directory -> Path.of(directory, name)))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent(), names[0] + " is not installed");
        return found.orElseThrow();
    }

    /** Runs a program that must succeed, and returns its standard output. */
    public static String runProgram(String program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(requireProgram(program).toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("the exit code of %s", command).isZero();
        return output;
    }
}
