package dev.platen.forms;

import static dev.platen.testing.CommandResult.runPlaten;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Follows {@code docs/forms.md} as it is written, on a copy of the sample site. */
class WalkThroughTest {

    private static final Pattern FILE =
            Pattern.compile("(?s)\n(Write|Add to) `([^`]+)`[^`]*(?:`[^`]+`[^`]*)*?```xml\n(.*?)```");
    private static final Pattern COMMAND = Pattern.compile("(?m)^(?:java -jar target/platen.jar|curl -X POST) .*");
    private static final Pattern HIDDEN = Pattern.compile("type=\"hidden\" name=\"(\\w+)\" value=\"([^\"]*)\"");

    @Test
    void walkThroughAddsRecordAndFormToRunningSite() throws IOException {
        String manual = Files.readString(Path.of("docs/forms.md"));
        String text = manual.substring(manual.indexOf("## Walk-through"), manual.indexOf("## A larger form"));
        try (TestSite site = TestSite.createSample();
                RunningPlaten running = RunningPlaten.start(site)) {
            String path = text.replaceFirst("(?s).*<http://localhost:8080(.*?)>.*", "$1");
            assertThat(running.get(path).getStatus()).isEqualTo(404);

            for (MatchResult file : FILE.matcher(text).results().toList()) {
                if (file.group(1).equals("Write")) {
                    site.write(file.group(2), file.group(3));
                } else {
                    site.replace(file.group(2), "</site>", file.group(3) + "</site>");
                }
            }
            for (MatchResult command : COMMAND.matcher(text).results().toList()) {
                runCommand(List.of(command.group().split(" ")), site, running);
            }

            assertThat(submitEntry(running, path, "name=").getText()).contains("This is required.");
            assertThat(submitEntry(running, path, "name=Ada&message=%3Cb%3Ehello")
                            .getHeader("Location"))
                    .isEqualTo(path);
            assertThat(running.getPage(path)).contains("<p>Ada: &lt;b&gt;hello</p>");
            assertThat(runPlaten("generate", site.getRoot()).assertSuccess().getStderr())
                    .contains("Nothing to write.");
            assertThat(runPlaten("render", site.getRoot(), path, "--platen.data-dir=" + site.resolvePath("../unused"))
                            .assertSuccess()
                            .getStdout())
                    .contains("<input name=\"message\"");
        }
    }

    private static void runCommand(List<String> arguments, TestSite site, RunningPlaten running) {
        if (arguments.get(0).equals("java")) {
            runPlaten(arguments.stream()
                            .skip(3)
                            .map(word ->
                                    word.replace("config/site", site.getRoot().toString()))
                            .toArray())
                    .assertSuccess();
        } else {
            PlatenClient.send(
                            "POST",
                            "http://" + arguments.get(3).replace("8081", "" + running.getManagementPort()),
                            null)
                    .assertOk();
        }
    }

    private static TestResponse submitEntry(RunningPlaten running, String path, String input) {
        TestResponse page = running.get(path).assertOk();
        String hidden = HIDDEN.matcher(page.getText())
                .results()
                .map(each -> each.group(1) + "=" + each.group(2) + "&")
                .collect(joining());
        return PlatenClient.send(
                "POST",
                running.getUrl(path),
                hidden + input,
                "Content-Type",
                "application/x-www-form-urlencoded",
                "Cookie",
                page.getHeader("Set-Cookie").split(";", 2)[0]);
    }
}
