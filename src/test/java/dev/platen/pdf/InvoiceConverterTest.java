package dev.platen.pdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.Chromium;
import dev.platen.testing.PdfFile;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;

/** Tests the sample site's invoice converter. */
@Tag("slow")
class InvoiceConverterTest {

    @AutoClose
    private static final TestSite site = TestSite.createSample();

    @AutoClose
    private static final RunningPlaten platen = RunningPlaten.start(site, "platen.render.timeout=60s");

    private static Path getExample(String name) {
        return site.resolvePath("public/invoices/" + name + ".xml");
    }

    private static TestResponse postInvoice(String path, String xml) {
        return PlatenClient.send("POST", platen.getUrl(path), xml, "Content-Type", "application/xml");
    }

    @Test
    void htmlShowsTheTaxForEachRate() throws IOException {
        assertThat(postInvoice("/en/invoices/html", Files.readString(getExample("valid")))
                        .assertOk()
                        .getText())
                .containsSubsequence(
                        "2,055.00", "VAT at 5.5%", "51.70", "VAT at 20%", "223.00", "Total in EUR", "2,329.70");
    }

    @Test
    void pdfIsInTheLanguageOfThePath() throws Exception {
        byte[] pdf = postInvoice("/fr/invoices/pdf", Files.readString(getExample("valid")))
                .assertOk()
                .getBytes();
        assertThat(PdfFile.of(pdf).extractText())
                .contains("Facture 2027-014", "8 janvier 2027", "Εκδόσεις Μελάνι", "Total TTC en EUR 2 329,70");
    }

    @Test
    void invalidInvoiceGetsNoPdf() throws IOException {
        assertThat(postInvoice("/invoices/pdf", Files.readString(getExample("invalid")))
                        .getStatus())
                .isEqualTo(422);
    }

    @Test
    void browserQuotesTheLineOfEachViolation() {
        ChromeDriver browser = Chromium.start();
        try {
            browser.get(platen.getUrl("/en/invoices"));
            browser.findElement(By.name("file")).sendKeys(getExample("invalid").toString());

            await().atMost(Duration.ofSeconds(30))
                    .until(() -> !browser.findElements(By.id("result")).isEmpty());
            assertThat(browser.findElement(By.id("result")).getText())
                    .containsSubsequence(
                            "Line 1", "due=\"2027-02-30\"", "Line 13", "quantity=\"forty\"", "Line 14", "'price'");
        } finally {
            browser.quit();
        }
    }
}
