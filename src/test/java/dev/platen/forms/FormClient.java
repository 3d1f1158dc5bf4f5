package dev.platen.forms;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.testing.CookieJar;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.TestResponse;
import java.io.ByteArrayInputStream;
import java.net.URLEncoder;
import java.util.List;
import java.util.StringJoiner;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmItem;

/**
 * A client that stores cookies and submits a form's hidden inputs. The test site's pages print their {@code $forms}.
 */
final class FormClient {

    private static final Processor SAXON = new Processor(false);

    private final PlatenClient platen;
    private final CookieJar cookies;

    FormClient(PlatenClient platen) {
        this(platen, new CookieJar());
    }

    private FormClient(PlatenClient platen, CookieJar cookies) {
        this.platen = platen;
        this.cookies = cookies;
    }

    /** A loaded form, which can be submitted repeatedly. {@code values} alternates names and values. */
    record LoadedForm(FormClient browser, String action, String hidden) {

        @CanIgnoreReturnValue
        TestResponse send(String... values) {
            return sendTo(browser.platen, values);
        }

        /** Simulates the first request of a double click, whose cookies the browser discards. */
        void sendAndDiscardResponse(String... values) {
            new LoadedForm(browser.copy(), action, hidden).send(values);
        }

        TestResponse sendTo(PlatenClient node, String... values) {
            return browser.send(node, "POST", action, hidden + "&" + encode(values));
        }
    }

    TestResponse get(String path) {
        return send(platen, "GET", path, null);
    }

    /** Loads the first form of the page. */
    LoadedForm open(String path) {
        return findForm(get(path).assertOk(), "//form[1]");
    }

    LoadedForm open(String path, String name) {
        return findForm(get(path).assertOk(), "//form[@name = '" + name + "']");
    }

    LoadedForm findForm(TestResponse page, String form) {
        List<String> hidden = select(page, form + "/input!(@name, @value)");
        return new LoadedForm(this, select(page, form + "/@action").get(0), encode(hidden.toArray(String[]::new)));
    }

    /** Returns another client with a copy of the current cookies. */
    FormClient copy() {
        return new FormClient(platen, cookies.copy());
    }

    private TestResponse send(PlatenClient node, String method, String path, String body) {
        return cookies.send(
                method,
                node.getUrl(path),
                body,
                "Content-Type",
                "application/x-www-form-urlencoded",
                "Accept",
                "text/html");
    }

    private static String encode(String... values) {
        StringJoiner body = new StringJoiner("&");
        for (int i = 0; i < values.length; i += 2) {
            body.add(URLEncoder.encode(values[i], UTF_8) + "=" + URLEncoder.encode(values[i + 1], UTF_8));
        }
        return body.toString();
    }

    /** Formats the status, and each error message after its input name. */
    static String getResult(TestResponse page) {
        return page.getStatus() + " " + select(page, "//error!concat(@input, ': ', .)");
    }

    static List<String> select(TestResponse page, String xpath) {
        try {
            XdmItem document =
                    SAXON.newDocumentBuilder().build(new StreamSource(new ByteArrayInputStream(page.getBytes())));
            return SAXON.newXPathCompiler().evaluate(xpath, document).stream()
                    .map(XdmItem::getStringValue)
                    .toList();
        } catch (SaxonApiException e) {
            throw new AssertionError("Not a page of the test site: " + page, e);
        }
    }
}
