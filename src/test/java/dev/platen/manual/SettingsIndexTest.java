package dev.platen.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.config.YamlPropertiesFactoryBean;
import org.springframework.core.io.ByteArrayResource;

/** Compares docs/settings.md and config/application.yml with the settings that the code declares. */
class SettingsIndexTest {

    private static final Pattern ROW = Pattern.compile("(?m)^\\| `([a-z.-]+)` \\| (.+?) \\|");

    private final Map<String, String> index = ROW.matcher(Manual.readPage("settings.md"))
            .results()
            .collect(toMap(row -> row.group(1), row -> row.group(2)));

    @Test
    void indexListsExactlyTheDeclaredSettings() {
        assertThat(index.keySet().stream().filter(name -> name.startsWith("platen.")))
                .containsExactlyInAnyOrderElementsOf(DeclaredSettings.NAMES);
    }

    @Test
    void indexStatesTheDeclaredDefaults() throws IOException {
        DeclaredSettings.DEFAULTS.forEach((name, value) -> assertThat(index).containsEntry(name, "`" + value + "`"));
        parseYaml(Files.readString(Path.of("src/main/resources/application.yml")))
                .forEach((name, value) -> {
                    if (index.containsKey(name.toString())) {
                        assertThat(index).containsEntry(name.toString(), "`" + value + "`");
                    }
                });
    }

    @Test
    void exampleListsEverySettingWithItsDefault() throws IOException {
        String commented = Files.readString(Path.of("config/application.yml"));
        Properties example =
                parseYaml(commented.substring(commented.indexOf("\n\n")).replaceAll("(?m)^#", ""));

        assertThat(example.keySet().stream().map(Object::toString))
                .containsAll(DeclaredSettings.NAMES)
                .isSubsetOf(index.keySet());
        DeclaredSettings.DEFAULTS.forEach(
                (name, value) -> assertThat(example.getProperty(name)).as(name).isEqualTo(value));
    }

    private static Properties parseYaml(String text) {
        YamlPropertiesFactoryBean yaml = new YamlPropertiesFactoryBean();
        yaml.setResources(new ByteArrayResource(text.getBytes(UTF_8)));
        return yaml.getObject();
    }
}
