package dev.platen.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.platen.diagnostics.StartupException;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

/** Checks the rule in docs/settings.md that a duration or size needs its unit. */
class SettingUnitsTest {

    @AutoClose
    final TestSite site = TestSite.createMinimal();

    @Test
    void rejectsEveryDurationAndSizeWithoutUnit() {
        List<String> names = DeclaredSettings.TYPES.keySet().stream()
                .filter(name -> Set.of(Duration.class, DataSize.class).contains(DeclaredSettings.TYPES.get(name)))
                .toList();

        assertThat(names).contains("platen.sources.timeout", "platen.render.timeout", "platen.forms.max.body");
        assertThat(findRejectedNames(names.stream().map(name -> name + "=10").toArray(String[]::new)))
                .containsExactlyInAnyOrderElementsOf(names);
    }

    @Test
    void rejectsPlaceholderWithoutUnitUnderRelaxedName() {
        assertThat(findRejectedNames("platen.sources.optionalWait=${WAIT}", "WAIT=10"))
                .containsExactly("platen.sources.optional-wait");
    }

    @Test
    void rejectsOnlyNonzeroValuesWithoutUnit() {
        assertThat(findRejectedNames(
                        "platen.page-cache.size=0",
                        "platen.render.timeout=10s",
                        "platen.ids.wait=PT10S",
                        "platen.sources.max-rows=10",
                        "platen.sources.timeout=10"))
                .containsExactly("platen.sources.timeout");
    }

    private List<String> findRejectedNames(String... settings) {
        return assertThatExceptionOfType(StartupException.class)
                .isThrownBy(() -> RunningPlaten.start(site, settings).close())
                .actual()
                .getMessage()
                .lines()
                .map(line -> line.replaceFirst(" is 10, without a unit .*", ""))
                .toList();
    }
}
