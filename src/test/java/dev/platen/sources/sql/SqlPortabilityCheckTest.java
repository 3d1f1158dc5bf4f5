package dev.platen.sources.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.CommandResult;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs {@code check} once, on a site with one source for each line of {@link #CASES}. */
class SqlPortabilityCheckTest {

    /** Each line is a statement, then "=>" and the expected message, which is empty for a portable statement. */
    private static final List<String> CASES = """
            SELECT 7/2 => 7/2 divides integers
            SELECT i.stock / 2 FROM item i => i.stock / 2 divides integers
            SELECT 100 * COUNT(*) / (SELECT COUNT(*) FROM item) FROM item => 100 * COUNT(*) / (SELECT
            SELECT name FROM item WHERE (stock + 1) / -id > 1 => (stock + 1) / -id divides
            SELECT CASE WHEN id > 1 THEN 1 ELSE 3 END / 2 FROM item => END / 2 divides
            SELECT n FROM (SELECT stock / 2 AS n FROM item) t => stock / 2 divides
            WITH t AS (SELECT stock / 2 AS n FROM item) SELECT n FROM t => stock / 2 divides
            SELECT stock / COUNT(*) OVER () FROM item => stock / COUNT(*) OVER () divides
            SELECT stock / 2, COUNT(*) FROM item GROUP BY 1 => stock / 2 divides
            SELECT price / 2, stock * 1.0 / 2, 1.0 * -stock / id, stock / 2.0, '7/2' FROM item =>
            SELECT name || 'x' FROM item => || is concatenation
            SELECT "name" FROM item => "name" is an identifier on H2
            SELECT name AS "Item name", stock | 1, '||' FROM item =>
            SELECT 'C:\\new' => the backslash in 'C:\\new'
            SELECT 'C:\\' => the backslash in 'C:\\'
            SELECT name FROM item WHERE name LIKE '50\\%' =>
            SELECT 1 --1 => reads a comment or a string at "--1"
            SELECT name FROM Item => write item, not Item
            SELECT 1 FROM item a, `ITEM` b => write item, not ITEM
            SELECT 1 FROM item JOIN orders => write Orders, not orders
            SELECT I.name FROM item i => write i, not I
            SELECT name AS Item, EXTRACT(YEAR FROM Orders.Item) FROM item, Orders ORDER BY id, Item =>
            """.lines().toList();

    private static List<String> diagnostics;

    @BeforeAll
    static void runCheck() throws IOException {
        StringBuilder siteXml = new StringBuilder("<site stylesheet='xsl/site.xsl'>");
        for (int index = 0; index < CASES.size(); index++) {
            siteXml.append("<source name='s%d'><sql>%s</sql></source>\n"
                    .formatted(index, CASES.get(index).split("=>", -1)[0]));
        }
        try (TestSite site = TestSite.createMinimal()) {
            site.write("site.xml", siteXml + "</site>")
                    .write("migrations/V1__tables.sql", """
                            CREATE TABLE item (id INT, name VARCHAR(9), stock INT, price DECIMAL(9, 2));
                            CREATE TABLE Orders (Item DATE);""")
                    .write("migrations/V2__view.sql", """
                            CREATE VIEW labels AS
                              SELECT name || 'x' AS label,
                                stock / 2 AS pairs FROM item;""")
                    .write("migrations/h2/V3__row.sql", "INSERT INTO Item (name) VALUES ('C:\\new')")
                    .write("migrations/V4__columns.sql", """
                            CREATE TABLE IF NOT EXISTS box (price DECIMAL(9, 2), size INT,
                              half_price DECIMAL(9, 3) GENERATED ALWAYS AS (price / 2),
                              half_size DECIMAL(9, 1) GENERATED ALWAYS AS (size / 2));
                            ALTER TABLE box ADD CHECK (price / size > 0);
                            ALTER TABLE box ADD CHECK (size / 3 > 0);
                            CREATE TABLE halves AS SELECT price / 4 AS a,
                              stock / 4 AS b FROM item;""")
                    .write("pages/shared.xml", """
                            <page><form><execute><sql>UPDATE item SET stock = stock / 2</sql></execute></form></page>""")
                    .write("pages/upsert.xml", """
                            <page><form><execute><sql>INSERT INTO item (id) VALUES (1)
                              ON DUPLICATE KEY UPDATE price = price / 2, stock = stock / 2</sql></execute></form></page>""")
                    .write("pages/dialects.xml", """
                            <page><form>
                              <check><sql>SELECT 7/2 || "name" FROM Item</sql><sql vendor="mysql">SELECT 7/2</sql></check>
                              <check><sql vendor="mysql">SELECT "5\\" disk"</sql></check>
                            </form></page>""");
            diagnostics = CommandResult.runPlaten("check", site.getRoot())
                    .assertExitCode(1)
                    .getStdout()
                    .lines()
                    .toList();
        }
    }

    static IntStream getCaseIndexes() {
        return IntStream.range(0, CASES.size());
    }

    private static List<String> findProblems(String locationPrefix) {
        return diagnostics.stream()
                .filter(line -> line.startsWith(locationPrefix))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("getCaseIndexes")
    void sourceIsReportedOnlyIfItsResultDependsOnTheVendor(int index) {
        String expected = CASES.get(index).split("=>", -1)[1].strip();
        List<String> actual = findProblems("site.xml:" + (index + 1) + ":");

        if (expected.isEmpty()) {
            assertThat(actual).as(CASES.get(index)).isEmpty();
        } else {
            assertThat(actual).as(CASES.get(index)).singleElement().asString().contains(expected);
        }
    }

    @Test
    void formStepIsReported() {
        assertThat(findProblems("pages/shared.xml")).singleElement().asString().contains("stock / 2 divides");
    }

    @Test
    void sharedMigrationIsReportedWithLineAndColumn() {
        assertThat(findProblems("migrations/").stream().filter(line -> !line.startsWith("migrations/V4__")))
                .satisfiesExactly(
                        diagnostic -> assertThat(diagnostic).startsWith("migrations/V2__view.sql:2:15: ||"),
                        diagnostic -> assertThat(diagnostic).startsWith("migrations/V2__view.sql:3:5: stock / 2"));
    }

    @Test
    void divisionInATableDefinitionIsReportedOnlyForIntegerOperands() {
        assertThat(findProblems("migrations/V4__"))
                .satisfiesExactly(
                        diagnostic -> assertThat(diagnostic).contains(": size / 2 divides"),
                        diagnostic -> assertThat(diagnostic).contains(": size / 3 divides"),
                        diagnostic -> assertThat(diagnostic).contains(": stock / 4 divides"));
    }

    @Test
    void divisionInAnUpsertIsReportedOnlyForIntegerOperands() {
        assertThat(findProblems("pages/upsert.xml")).singleElement().asString().contains("stock / 2 divides");
    }

    @Test
    void vendorSpecificSqlIsNotReported() {
        assertThat(findProblems("pages/dialects.xml")).isEmpty();
    }
}
