package dev.platen.accounts;

import dev.platen.testing.FakeClock;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A running site with accounts, state, menus and pages for several roles, below the context path {@code /app}. */
final class AccountSite implements AutoCloseable {

    static final String PASSWORD = "correct horse";
    static final int ATTEMPTS_PER_NAME = 3;
    static final int ATTEMPTS_PER_ADDRESS = 6;

    final TestSite files = TestSite.createMinimal()
            .write("site.xml", """
                    <site languages="en fr" stylesheet="xsl/site.xsl">
                      <accounts sign-in="/sign-in" sign-up="true" roles="Member"/>
                      <state name="cart"/>
                      <route path="/notes/{id}" page="pages/note.xml"/>
                      <source name="me"><sql>SELECT name FROM platen_accounts WHERE id = :user</sql></source>
                    </site>""")
            .write("navigation.xml", """
                    <navigation>
                      <mode id="front">
                        <module id="in" label="x" href="/sign-in" roles="signed-out"/>
                        <module id="mine" label="x" roles="signed-in"><menu id="edit" label="x" roles="editor, admin"/></module>
                      </mode>
                      <mode id="office" roles="admin"><module id="users" label="x"/></mode>
                    </navigation>""")
            .write("strings/en.xml", "<strings><string key='x'>x</string></strings>")
            .write("strings/fr.xml", "<strings/>")
            .write("public/a.css", "a {}")
            .write("pages/sign-in.xml", "<page><content>sign in</content></page>")
            .write("pages/members.xml", "<page roles='signed-in'><content>members</content></page>")
            .write("pages/note.xml", "<page roles='member'><param name='id'/><content>note</content></page>")
            .write("pages/office.xml", "<page roles='ADMIN'><content>office</content></page>")
            .write("pages/lasting.xml", "<page max-age='1m'><content>lasting</content></page>")
            .write("pages/download.xml", "<page roles='member'><csv source='me'/></page>")
            .addPage("me", "<data source='me'/>", TestSite.createPrintingStylesheet("me", "$me//name"))
            .addPage("who", "", TestSite.createPrintingStylesheet("user", "$user/user/(@name, role)"))
            .addPage("cart", "", TestSite.createPrintingStylesheet("state.cart", "$state.cart"))
            .addPage("menus", "", TestSite.createPrintingStylesheet("navigation", "$navigation//@id"));

    final FakeClock clock = new FakeClock("2027-01-04T12:00:00Z");
    final TempDatabase database;
    private final AtomicInteger clientCount = new AtomicInteger();
    private RunningPlaten platen;

    AccountSite(TestDatabase vendor) {
        database = vendor.create();
        platen = start();
    }

    private RunningPlaten start() {
        Stream<String> siteSettings = Stream.of(
                "server.servlet.context-path=/app",
                "platen.accounts.attempts-per-name=" + ATTEMPTS_PER_NAME,
                "platen.accounts.attempts-per-address=" + ATTEMPTS_PER_ADDRESS);
        Stream<String> settings = Stream.concat(
                siteSettings, database.getProperties().entrySet().stream().map(Object::toString));
        return RunningPlaten.start(files.getRoot(), clock, settings.toArray(String[]::new));
    }

    RunningPlaten getPlaten() {
        return platen;
    }

    void restart() {
        platen.close();
        platen = start();
    }

    /** Creates a client with no cookie and a unique IP address. */
    AccountClient createClient() {
        return new AccountClient(this, "192.0.2." + clientCount.incrementAndGet());
    }

    AccountClient signUp(String name) {
        AccountClient browser = createClient();
        browser.createSecurityContext().signUp(name, PASSWORD).apply();
        return browser;
    }

    long countRows(String table) {
        return database.createJdbcClient()
                .sql("SELECT COUNT(*) FROM " + table)
                .query(Long.class)
                .single();
    }

    @Override
    public void close() throws IOException {
        platen.close();
        files.close();
    }
}
