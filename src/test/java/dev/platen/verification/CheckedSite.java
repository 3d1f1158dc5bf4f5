package dev.platen.verification;

import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.util.stream.Stream;

/** A running site whose refreshes are checked. */
record CheckedSite(TestSite files, RunningPlaten platen) implements AutoCloseable {

    static final int MAX_PAGES = 20;

    static CheckedSite start(String... settings) {
        TestSite files = TestSite.createMinimal();
        return new CheckedSite(
                files,
                RunningPlaten.start(
                        files,
                        Stream.concat(Stream.of("platen.refresh.check.max-pages=" + MAX_PAGES), Stream.of(settings))
                                .toArray(String[]::new)));
    }

    /** Arms a site with only a home page. */
    void resetSite() {
        files.delete("pages")
                .write("pages/index.xml", "<page><content>home</content></page>")
                .write("xsl/site.xsl", TestSite.createPrintingStylesheet("", "string(/)"));
        writeSiteDefinition("");
        forceRefresh().assertOk();
    }

    void writeSiteDefinition(String children) {
        files.write("site.xml", "<site stylesheet='xsl/site.xsl'>" + children + "</site>");
    }

    /** Sends the request as {@code curl -d} does. */
    TestResponse forceRefresh() {
        return PlatenClient.send(
                "POST",
                platen.getActuatorUrl("refresh"),
                "{\"force\": true}",
                "Content-Type",
                "application/x-www-form-urlencoded");
    }

    @Override
    public void close() throws IOException {
        platen.close();
        files.close();
    }
}
