package dev.platen.xml;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import net.sf.saxon.lib.ExtensionFunctionDefinition;
import org.junit.jupiter.api.Test;

/** Confines the effect of a Saxon or Woodstox upgrade to one package each. */
class LibraryBoundaryTest {

    private static final JavaClasses MAIN_CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.platen");

    @Test
    void onlyXmlSaxonUsesSaxonInternals() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.platen.xml.saxon..")
                .should()
                .dependOnClassesThat(resideInAPackage("net.sf.saxon..")
                        .and(not(resideInAPackage("net.sf.saxon.s9api..")))
                        .and(not(equivalentTo(ExtensionFunctionDefinition.class))))
                .check(MAIN_CLASSES);
    }

    @Test
    void onlyXmlParserUsesWoodstox() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.platen.xml.parser..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.ctc.wstx..", "org.codehaus.stax2..")
                .check(MAIN_CLASSES);
    }
}
