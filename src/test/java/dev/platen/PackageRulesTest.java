package dev.platen;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.beans.factory.annotation.Autowired;

/** Enforces the package layout: dependencies between top-level packages point one way. */
class PackageRulesTest {

    /** The direct dependencies that each package may have. A package may also use their transitive dependencies. */
    private static final Map<String, List<String>> ALLOWED_DEPENDENCIES = Map.ofEntries(
            Map.entry("concurrency", List.of()),
            Map.entry("diagnostics", List.of()),
            Map.entry("digest", List.of()),
            Map.entry("memory", List.of()),
            Map.entry("cache", List.of("memory", "concurrency")),
            Map.entry("xml", List.of("memory", "diagnostics")),
            Map.entry("site", List.of("xml", "digest")),
            Map.entry("startup", List.of("site")),
            Map.entry("refresh", List.of("site")),
            Map.entry("management", List.of("refresh")),
            Map.entry("validation", List.of("refresh")),
            Map.entry("response", List.of("refresh")),
            Map.entry("render", List.of("response", "validation", "concurrency")),
            Map.entry("inspection", List.of("render")),
            Map.entry("pdf", List.of("render")),
            Map.entry("database", List.of("refresh")),
            Map.entry("ids", List.of("database")),
            Map.entry("search", List.of("xml")),
            Map.entry("sources", List.of("database", "cache", "search")),
            Map.entry("records", List.of("ids")),
            Map.entry("accounts", List.of("ids", "concurrency")),
            Map.entry("uploads", List.of("records", "render")),
            Map.entry("forms", List.of("uploads", "accounts", "sources")),
            Map.entry("cluster", List.of("sources")),
            Map.entry("proxy", List.of("render", "sources", "accounts")),
            Map.entry("verification", List.of("forms")),
            Map.entry("web", List.of("verification", "proxy", "inspection", "forms")),
            Map.entry("headless", List.of("accounts", "inspection", "uploads", "sources")),
            Map.entry("export", List.of("headless")),
            Map.entry("testrunner", List.of("headless")),
            Map.entry("cli", List.of("export", "testrunner", "forms")));

    private static final JavaClasses MAIN_CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.platen");

    static Set<String> getPackageNames() {
        return ALLOWED_DEPENDENCIES.keySet();
    }

    private static Stream<String> findAllowedPackages(String name) {
        return Stream.concat(
                Stream.of(name),
                ALLOWED_DEPENDENCIES.get(name).stream().flatMap(PackageRulesTest::findAllowedPackages));
    }

    private static String[] toPackagePatterns(Stream<String> names) {
        return names.map(name -> "dev.platen." + name + "..").toArray(String[]::new);
    }

    @ParameterizedTest
    @MethodSource("getPackageNames")
    void packageUsesOnlyAllowedDependencies(String name) {
        List<String> allowed = findAllowedPackages(name).toList();
        noClasses()
                .that()
                .resideInAnyPackage(toPackagePatterns(Stream.of(name)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        toPackagePatterns(getPackageNames().stream().filter(other -> !allowed.contains(other))))
                .check(MAIN_CLASSES);
    }

    @Test
    void everyClassIsInADeclaredPackage() {
        classes()
                .that()
                .resideOutsideOfPackage("dev.platen")
                .should()
                .resideInAnyPackage(toPackagePatterns(getPackageNames().stream()))
                .check(MAIN_CLASSES);
    }

    @Test
    void everyPackageHasPackageInfo() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/java/dev/platen"))) {
            assertThat(files.filter(Files::isDirectory))
                    .allSatisfy(directory ->
                            assertThat(directory.resolve("package-info.java")).exists());
        }
    }

    @Test
    void noFieldIsAutowired() {
        noFields().should().beAnnotatedWith(Autowired.class).check(MAIN_CLASSES);
    }
}
