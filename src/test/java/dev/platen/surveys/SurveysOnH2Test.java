package dev.platen.surveys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SurveysOnH2Test extends SurveysContract {

    @Override
    TestDatabase getVendor() {
        return TestDatabase.H2;
    }

    @Test
    void platenSourceContainsNoSurveyCode() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file ->
                            assertThat(file).content(UTF_8).doesNotContainPattern("(?i)survey|assessment|respondent"));
        }
    }
}
