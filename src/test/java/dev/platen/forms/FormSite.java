package dev.platen.forms;

import dev.platen.records.Migrations;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The site in {@code src/test/resources/forms/site}. */
final class FormSite {

    private FormSite() {}

    static TestSite create() {
        TestSite site = TestSite.createEmpty().copy(Path.of("src/test/resources/forms/site"), "");
        Migrations.generate(site);
        return site;
    }

    static String[] getSettings(TempDatabase database, String... more) {
        return Stream.concat(database.getProperties().entrySet().stream().map(Object::toString), Stream.of(more))
                .toArray(String[]::new);
    }

    static TestResponse postJson(PlatenClient platen, String path, String body, String... headers) {
        String[] all = Stream.concat(Stream.of("Content-Type", "application/json"), Stream.of(headers))
                .toArray(String[]::new);
        return PlatenClient.send("POST", platen.getUrl(path), body, all);
    }
}
