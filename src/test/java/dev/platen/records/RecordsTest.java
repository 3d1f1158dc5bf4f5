package dev.platen.records;

import static dev.platen.records.Migrations.generate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.ids.GlobalIds;
import dev.platen.testing.MySqlServer;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestSite;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;

class RecordsTest {

    private final TestSite site = TestSite.createMinimal();

    @AfterEach
    void removeSite() throws IOException {
        site.close();
    }

    @ParameterizedTest
    @EnumSource(TestDatabase.class)
    void generatedMigrationsEvolveSchemaOnEachVendor(TestDatabase vendor) {
        TempDatabase database = vendor.create();
        JdbcClient jdbc = database.createJdbcClient();
        String[] settings = database.getProperties().entrySet().stream()
                .map(Object::toString)
                .toArray(String[]::new);
        try (RunningPlaten platen = RunningPlaten.start(site, settings)) {
            site.write("records/customer.xml", """
                    <record>
                      <field name="name" length="20" required="true" unique="true"/>
                      <field name="last_order" references="order" on-delete="clear"/>
                    </record>""");
            site.write("records/order.xml", """
                    <record>
                      <field name="customer" references="customer" required="true" on-delete="cascade"/>
                      <field name="key" length="5" required="true"/>
                      <field name="remarks" type="text" default="l'été; 100%"/>
                      <field name="total" type="decimal" length="6"/>
                      <field name="paid" type="boolean" default="no" required="true"/>
                      <field name="due" type="date" default="2030-12-31"/>
                      <field name="placed" type="timestamp"/>
                      <index fields="due placed"/>
                    </record>""");
            assertThat(platen.getRefreshErrors())
                    .contains("records/order.xml:1: there is no table \"order\"; run generate to write the migration");

            assertThat(generate(site).migrations().keySet())
                    .containsExactly(
                            "migrations/V1__create_order.sql",
                            "migrations/V2__create_customer.sql",
                            "migrations/V3__link_order_customer.sql");
            site.write("migrations/V4__rows.sql", """
                    INSERT INTO customer (id, name) VALUES (5000000, 'Rene'), (2, 'René');
                    INSERT INTO `order` (id, customer, `key`, total) VALUES (1, 2, 'abc', 12.34);""");
            platen.refresh();
            assertThat(platen.getBean(GlobalIds.class).next("customer")).isGreaterThan(5_000_000);
            assertThatThrownBy(() -> jdbc.sql("INSERT INTO customer (id, name) VALUES (3, 'RENE')")
                            .update())
                    .isInstanceOf(DuplicateKeyException.class);

            site.replace("records/order.xml", "length=\"5\" required=\"true\"", "type=\"text\"")
                    .replace("records/order.xml", "length=\"6\"", "length=\"9\" scale=\"3\"")
                    .replace("records/order.xml", "</record>", """
                            <field name="count" type="integer" required="true" default="7"/>
                            <unique fields="customer count"/><index fields="paid"/></record>""");
            assertThat(platen.getRefreshErrors()).hasSize(4);
            assertThat(generate(site).migrations()).hasSize(5);
            platen.refresh();
            assertThat(jdbc.sql("SELECT CONCAT(`key`, '|', remarks, '|', total, '|', `count`) FROM `order`")
                            .query(String.class)
                            .single())
                    .isEqualTo("abc|l'été; 100%|12.340|7");
            assertThat(generate(site).migrations()).isEmpty();

            site.replace("records/order.xml", " default=\"l'été; 100%\"", "")
                    .replace("records/order.xml", " default=\"2030-12-31\"", "")
                    .replace("records/order.xml", " default=\"no\"", "")
                    .replace("records/order.xml", "name=\"key\"", "name=\"key\" default=\"Zoé's (key)\"")
                    .replace("records/order.xml", "name=\"total\"", "name=\"total\" default=\"-1.50\"")
                    .replace("records/order.xml", "name=\"placed\"", "name=\"placed\" default=\"2031-01-02\"");
            assertThat(platen.getRefreshErrors()).hasSize(6);
            site.replace("records/order.xml", "default=\"7\"", "default=\"8\"");
            site.replace("records/customer.xml", "unique=", "default=\"N. N.\" unique=");
            assertThat(generate(site).migrations()).hasSize(8);
            platen.refresh();
            jdbc.sql("INSERT INTO `order` (id, customer, paid) VALUES (2, 2, TRUE)")
                    .update();
            assertThat(jdbc.sql("SELECT CONCAT_WS('|', `key`, remarks, due, total, CAST(placed AS DATE), `count`)"
                                    + " FROM `order` WHERE id = 2")
                            .query(String.class)
                            .single())
                    .isEqualTo("Zoé's (key)|-1.500|2031-01-02|8");
            assertThat(generate(site).migrations()).isEmpty();

            if (vendor == TestDatabase.MYSQL) {
                MySqlServer server = MySqlServer.getShared();
                server.suspend();
                try {
                    site.replace("pages/index.xml", "home", "away");
                    platen.refresh();
                    assertThat(platen.getPage("/")).isEqualTo("away");
                } finally {
                    server.resume();
                }
            }
        }
    }

    @Test
    void reportsLossyChangesAsManualMigrations() {
        site.write("records/item.xml", """
                <record><field name="name"/><field name="code"/><field name="old"/><field name="size"/></record>""");
        generate(site);
        site.write("records/item.xml", """
                <record>
                  <field name="name" length="10"/>
                  <field name="code" type="integer"/>
                  <field name="size" required="true"/>
                  <field name="owner" required="true"/>
                  <field name="parent" references="iten"/>
                </record>""");

        MigrationPlan plan = generate(site);

        assertThat(plan.migrations().values()).containsExactly("ALTER TABLE `item` ADD COLUMN `parent` BIGINT;\n");
        assertThat(plan.notes())
                .map(Diagnostic::message)
                .satisfiesExactly(
                        note -> assertThat(note).endsWith("ALTER TABLE `item` MODIFY COLUMN `name` VARCHAR(10)"),
                        note -> assertThat(note).endsWith("ALTER TABLE `item` DROP COLUMN `old`"));
        assertThat(plan.manualChanges())
                .map(diagnostic -> diagnostic.line() + ": " + diagnostic.message())
                .satisfiesExactly(
                        error -> assertThat(error).startsWith("6: ").endsWith("did you mean \"item\"?"),
                        error -> assertThat(error).startsWith("3: ").endsWith("MODIFY COLUMN `code` BIGINT"),
                        error -> assertThat(error).startsWith("4: ").endsWith("`size` VARCHAR(200) NOT NULL"),
                        error -> assertThat(error).startsWith("5: ").contains("give the field a default"));
    }

    @Test
    void preservesComputedDefault() {
        site.write("migrations/V1__by_hand.sql", """
                CREATE TABLE item (
                  id BIGINT PRIMARY KEY, version BIGINT NOT NULL DEFAULT 1, made DATETIME(6) DEFAULT CURRENT_TIMESTAMP(6))""");
        site.write("records/item.xml", "<record><field name='made' type='timestamp'/></record>");

        assertThat(generate(site).migrations()).isEmpty();
    }

    @Test
    void generatesNoMigrationThatMySqlWouldReject() {
        site.write("migrations/V1__by_hand.sql", "CREATE TABLE small (id INT PRIMARY KEY);");
        site.write("records/item.xml", """
                <record><field name="a" length="1000"/><field name="b" type="text"/><field name="c" unique="true"/></record>""");
        generate(site);
        site.write("records/item.xml", """
                <record>
                  <field name="a" unique="true"/>
                  <field name="b" unique="true"/>
                  <field name="c" type="text"/>
                </record>""");
        site.write("records/part.xml", "<record><field name='small_id' references='small'/></record>");

        MigrationPlan plan = generate(site);

        assertThat(plan.migrations()).isEmpty();
        assertThat(plan.manualChanges())
                .map(diagnostic -> diagnostic.line() + ": " + diagnostic.message())
                .satisfiesExactly(
                        error -> assertThat(error).startsWith("4: ").contains("too large for its index"),
                        error -> assertThat(error).startsWith("2: ").endsWith("narrow them by hand first"),
                        error -> assertThat(error).startsWith("3: ").endsWith("narrow them by hand first"),
                        error -> assertThat(error).startsWith("1: ").endsWith("only if its id is a BIGINT"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            <field name="a" type="integr"/>                      | did you mean "integer"?
            <field name="a" requird="true"/>                     | did you mean "required"?
            <field name="id"/>                                   | every record has "id" already
            <field name="First-Name"/>                           | cannot name a field
            <field name="a" type="date" length="3"/>             | a field of type date has no length
            <field name="a" type="integer" default="many"/>      | must be a whole number
            <field name="a" type="text" unique="true"/>          | no field of type text
            <field name="a" length="769" unique="true"/>         | up to 768 characters
            <field name="title"/><unique fields="titel"/>        | did you mean "title"?
            <field name="a" references="item" required="true" on-delete="clear"/> | cannot be cleared
            """)
    void rejectsInvalidRecordWithLocationAndCause(String fields, String cause) {
        site.write("records/item.xml", "<record>\n" + fields + "</record>");

        assertThatThrownBy(() -> generate(site))
                .hasMessageStartingWith("records/item.xml:2:")
                .hasMessageContaining(cause);
    }
}
