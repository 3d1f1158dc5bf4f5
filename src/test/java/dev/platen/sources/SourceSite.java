package dev.platen.sources;

import static org.awaitility.Awaitility.await;

import dev.platen.testing.PlatenClient;
import dev.platen.testing.TestSite;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Builds a site in which each source has a page of the same name that prints the source's XML. */
public final class SourceSite {

    private final StringBuilder sources = new StringBuilder();
    private final Map<String, String> pages = new HashMap<>();

    public SourceSite addSource(String name, String attributes, String loaderXml) {
        sources.append("<source name='%s' %s>%s</source>\n".formatted(name, attributes, loaderXml));
        return addPage(name, "<data source='" + name + "'/>");
    }

    /** Sets the children of page {@code name}. The page prints the parameter of the same name. */
    public SourceSite addPage(String name, String children) {
        pages.put(name, children);
        return this;
    }

    public TestSite build() {
        TestSite site = TestSite.createMinimal().write("site.xml", "<site languages='en fr'>\n" + sources + "</site>");
        site.write("pages/index.xml", "<page stylesheet='xsl/site.xsl'><content>home</content></page>");
        pages.forEach((name, children) -> {
            if (children.contains("<csv")) {
                site.write("pages/" + name + ".xml", "<page>" + children + "</page>");
            } else {
                site.addPage(
                        name,
                        children,
                        TestSite.createPrintingStylesheet(
                                name, "serialize($" + name + ", map{'omit-xml-declaration': true()})"));
            }
        });
        return site;
    }

    public static JsonNode getStatus(PlatenClient platen, String source) {
        return platen.getActuator("sources/" + source).assertOk().getJson();
    }

    /** Waits for the error, because a request may time out before its load does. */
    static String getLastError(PlatenClient platen, String source) {
        return await().pollDelay(Duration.ZERO)
                .until(() -> getStatus(platen, source).path("lastError"), error -> error.has("message"))
                .get("message")
                .asString();
    }
}
