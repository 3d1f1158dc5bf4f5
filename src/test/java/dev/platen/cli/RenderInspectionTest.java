package dev.platen.cli;

import static dev.platen.testing.CommandResult.runPlaten;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.CommandResult;
import dev.platen.testing.MockUpstream;
import dev.platen.testing.TestSite;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class RenderInspectionTest {

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write("site.xml", """
                    <site stylesheet="xsl/site.xsl"><accounts sign-in="/sign-in"/>
                      <source name="books"><file path="data/books.xml"/></source></site>""")
            .write(
                    "migrations/V1__seed.sql",
                    "INSERT INTO platen_accounts (id, name, roles) VALUES (7, 'ada', 'staff');")
            .write("data/books.xml", "<books><book>Emma</book></books>")
            .write("pages/sign-in.xml", "<page><content>sign in</content></page>")
            .write("pages/admin.xml", "<page roles='admin'/>")
            .write("pages/staff.xml", "<page roles='staff' stylesheet='xsl/user.xsl'/>")
            .write("xsl/user.xsl", TestSite.createPrintingStylesheet("user", "$user/*/(@id, @name, role)"))
            .write("pages/chain.xml", """
                    <page stylesheet="xsl/first.xsl xsl/second.xsl"><param name="n" type="integer"/><data source="books"/></page>""")
            .write("xsl/first.xsl", TestSite.createStylesheet("""
                    <xsl:param name="n"/><xsl:param name="boks"/>
                    <xsl:template match="/"><xsl:message><n value="{$n}"/></xsl:message><list n="{$n}"/></xsl:template>"""))
            .write("xsl/second.xsl", TestSite.createPrintingStylesheet("n", "10 idiv $n"))
            .write("pages/print.xml", "<page format='pdf' stylesheet='xsl/print.xsl'/>")
            .write("xsl/print.xsl", TestSite.createStylesheet("""
                    <xsl:template match="/"><root xmlns="http://www.w3.org/1999/XSL/Format"><block/></root></xsl:template>"""));

    @Test
    void printsMessagesToStandardError() {
        CommandResult run = runPlaten("render", site.getRoot(), "/chain?n=2").assertSuccess();

        assertThat(run.getStdout()).isEqualTo("5");
        assertThat(run.getStderr().lines()).contains("xsl/first.xsl:2: <n value=\"2\"/>");
    }

    @Test
    void inputsListsSourceDocumentAndParameters() {
        assertThat(runPlaten("render", site.getRoot(), "/chain?n=2", "--inputs")
                        .assertSuccess()
                        .getStdout())
                .isEqualTo("""
                        Step 1: xsl/first.xsl
                        Step 2: xsl/second.xsl

                        Source document
                          <page stylesheet="xsl/first.xsl xsl/second.xsl">
                             <param name="n" type="integer"/>
                             <data source="books"/>
                          </page>

                        $boks (step 1; not supplied, so its default applies; did you mean "books"?)

                        $books (node; declared by no step that ran)
                          <books>
                             <book>Emma</book>
                          </books>

                        $n (xs:long; steps 1, 2)
                          2
                        """);
    }

    @Test
    void stepPrintsIntermediateResultAlthoughLaterStepFails() {
        CommandResult run =
                runPlaten("render", site.getRoot(), "/chain?n=0", "--step", 1).assertExitCode(1);

        assertThat(run.getStdout()).isEqualTo("<list n=\"0\"/>\n");
        assertThat(run.getStderr()).contains("xsl/second.xsl:1:");
    }

    @Test
    void rejectsStepBeyondChain() {
        assertThat(runPlaten("render", site.getRoot(), "/chain?n=1", "--step", 3)
                        .assertExitCode(1)
                        .getStderr())
                .contains("--step must be from 0 to 2: the page has 2 stylesheets.");
    }

    @Test
    void stepPrintsFormattingObjectsThatLayoutRejects() {
        assertThat(runPlaten("render", site.getRoot(), "/print", "--step", 1)
                        .assertExitCode(1)
                        .getStdout())
                .isEqualTo("<root xmlns=\"http://www.w3.org/1999/XSL/Format\"><block/></root>\n");
    }

    @Test
    void profileListsTemplatesOfEveryStep() {
        assertThat(runPlaten("render", site.getRoot(), "/chain?n=2", "--profile")
                        .assertSuccess()
                        .getStdout())
                .containsPattern("(?m)^ +[\\d.]+ +[\\d.]+ +1  xsl/first.xsl:2 template match=\"/\"$")
                .containsPattern("(?m)^ +[\\d.]+ +[\\d.]+ +1  xsl/second.xsl:1 template match=\"/\"$");
    }

    @Test
    void failsWithSignInRedirectForAnonymousUser() {
        CommandResult run = runPlaten("render", site.getRoot(), "/staff?a=1").assertExitCode(1);

        assertThat(run.getStdout()).isEmpty();
        assertThat(run.getStderr())
                .contains("/staff?a=1 redirects to /sign-in?return=%2Fstaff%3Fa%3D1; name an account with --user");
    }

    @Test
    void rendersAsAccount() {
        assertThat(runPlaten("render", site.getRoot(), "/staff", "--user", "ada")
                        .assertSuccess()
                        .getStdout())
                .isEqualTo("7 ada staff");
    }

    @Test
    void reportsForbiddenForAccountWithoutRole() {
        assertThat(runPlaten("render", site.getRoot(), "/admin", "--user", "ada")
                        .assertExitCode(1)
                        .getStderr())
                .contains("/admin answers 403 Forbidden. This page is not for your account.");
    }

    @Test
    void namesProxyRouteInsteadOfReportingNotFound() throws IOException {
        try (MockUpstream upstream = new MockUpstream();
                TestSite proxying = TestSite.createMinimal()
                        .write(
                                "site.xml",
                                "<site stylesheet='xsl/site.xsl'><proxy path='/old' to='%s'/></site>"
                                        .formatted(upstream.getUrl()))) {
            assertThat(runPlaten("render", proxying.getRoot(), "/old")
                            .assertExitCode(1)
                            .getStderr())
                    .contains("/old matches the proxy route /old");
        }
    }

    @Test
    void rejectsUnknownAccount() {
        assertThat(runPlaten("render", site.getRoot(), "/staff", "--user", "bob")
                        .assertExitCode(1)
                        .getStderr())
                .contains("There is no account \"bob\"");
    }
}
