package dev.platen.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The site has pages for client errors only, so server errors get the built-in page. */
class ErrorPageTest {

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write(
                    "site.xml",
                    "<site languages='en fr de' stylesheet='xsl/site.xsl'>"
                            + "<route path='/items/{id}' page='pages/item.xml'/></site>")
            .addPage("404", "", TestSite.createPrintingStylesheet("path", "'Missing', $path"))
            .addPage(
                    "4xx",
                    "<param name='status' type='integer'/>",
                    TestSite.createPrintingStylesheet("status reason", "'Rejected', $status, $reason || p:query()"))
            .addPage("failing", "<param name='n'/>", TestSite.createPrintingStylesheet("n", "1 idiv number($n)"))
            .addPage(
                    "item",
                    "<param name='id'/><param name='q'/><param name='p' type='integer' default='1'/>"
                            + "<param name='tag' multiple='true'/><param name='paper' value='A4'/>",
                    TestSite.createPrintingStylesheet("path", "p:url($path, 'fr') || p:query()"));

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(site, "server.servlet.context-path=/shop");

    @Test
    void statusPageTakesPrecedenceOverClassPage() {
        assertThat(platen.get("/shop/nowhere")).hasToString("404 Missing /nowhere");
    }

    @Test
    void classPageReceivesStatusAndReason() {
        assertThat(platen.get("/shop/items/1?p=x&status=200"))
                .hasToString("400 Rejected 400 The parameter \"p\" must be a whole number.");
    }

    @Test
    void unsupportedMethodGetsSitePage() {
        var response = PlatenClient.send("DELETE", platen.getUrl("/shop/items/1"), null);

        assertThat(response.getText()).startsWith("Rejected 405");
        assertThat(response.getHeader("Allow")).isEqualTo("GET, HEAD, OPTIONS");
    }

    @ParameterizedTest
    @CsvSource({
        "/shop/failing, en, en, 500 Internal Server Error, /shop/",
        "/shop/failing, fr-CA, fr, 500 Erreur du serveur, /shop/fr/",
        "/shop/fr/failing, en, fr, 500 Erreur du serveur, /shop/fr/",
        "/shop/de/failing, fr, fr, 500 Erreur du serveur, /shop/de/",
        "/shop/de/failing, de, en, 500 Internal Server Error, /shop/de/",
        "/shop/WEB-INF/a, fr, fr, 404 Page introuvable, /shop/"
    })
    void builtInPageIsLocalizedAndLinksToHomePage(
            String path,
            String acceptLanguage,
            String expectedLanguage,
            String expectedHeading,
            String expectedHomeUrl) {
        assertThat(platen.get(path + "?n=0", "Accept-Language", acceptLanguage).getText())
                .contains(
                        "<html lang=\"" + expectedLanguage + "\">",
                        "<h1>" + expectedHeading + "</h1>",
                        "<a href=\"" + expectedHomeUrl + "\">");
    }

    @Test
    void builtInPageOffersRetryAfterServerError() {
        assertThat(platen.get("/shop/failing?n=0").getText()).contains("<a href=\"\">Try again</a>");
    }

    @ParameterizedTest
    @CsvSource({
        "/items/7, /items/7",
        "/items/7?p=1&id=8&paper=A3&undeclared=x, /items/7",
        "/items/7?tag=b&p=02&tag=a&q=%C3%A9+%26%2B%23, /items/7?q=%C3%A9+%26%2B%23&p=2&tag=b&tag=a"
    })
    void queryFunctionReturnsArgumentsFromQuery(String requestedUrl, String expectedUrl) {
        assertThat(platen.getPage("/shop" + requestedUrl)).isEqualTo("/shop/fr" + expectedUrl);
    }
}
