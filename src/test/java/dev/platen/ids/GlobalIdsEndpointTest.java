package dev.platen.ids;

import static dev.platen.testing.PlatenClient.send;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GlobalIdsEndpointTest {

    @AutoClose
    private static final TestSite site = TestSite.createMinimal()
            .write("migrations/V1__ids.sql", "INSERT INTO global_ids VALUES ('Invoice', 7001, 50)");

    @AutoClose
    private static final RunningPlaten platen = RunningPlaten.start(site);

    @Test
    void prefetchesBlockForClassFromSiteMigration() {
        assertThat(platen.getActuator("globalids").assertOk().getText())
                .contains("{\"name\":\"invoice\",\"block\":{\"first\":7001,\"last\":7050,\"size\":50},"
                        + "\"remaining\":50,\"refills\":1,");
        assertThat(platen.getActuator("prometheus").getText())
                .contains(
                        "platen_ids_remaining{class=\"invoice\"} 50.0",
                        "platen_ids_block_size{class=\"invoice\"} 50.0",
                        "platen_ids_refills_total{class=\"invoice\"} 1.0");
    }

    @Test
    void postWithoutBodyAllocatesOneId() {
        assertThat(send("POST", platen.getActuatorUrl("globalids/com.shop.Order"), null)
                        .assertOk()
                        .getText())
                .isEqualTo("{\"ids\":[1]}");
    }

    @ParameterizedTest
    @CsvSource({"json, application/json", "form, application/x-www-form-urlencoded"})
    void readsCountRegardlessOfContentType(String className, String type) {
        assertThat(send("POST", platen.getActuatorUrl("globalids/" + className), "{\"count\": 3}", "Content-Type", type)
                        .assertOk()
                        .getText())
                .isEqualTo("{\"ids\":[1,2,3]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "10001", "99999999999", "2.5", "\"many\"", "[1]", ""})
    void rejectsInvalidCount(String count) {
        assertThat(send("POST", platen.getActuatorUrl("globalids/refused"), "{\"count\": " + count + "}")
                        .getStatus())
                .isEqualTo(400);
    }

    @Test
    void rejectsInvalidClassName() {
        TestResponse response = send("POST", platen.getActuatorUrl("globalids/1st"), null);

        assertThat(response.getStatus()).isEqualTo(400);
        assertThat(response.getText()).startsWith("{\"error\":\"A class name starts with a letter");
    }
}
