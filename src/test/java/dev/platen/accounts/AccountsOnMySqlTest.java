package dev.platen.accounts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import dev.platen.testing.MySqlServer;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.web.server.ResponseStatusException;

@Tag("slow")
class AccountsOnMySqlTest extends AccountsContract {

    @AutoClose
    private static AccountSite site;

    @BeforeAll
    static void start() {
        site = new AccountSite(TestDatabase.MYSQL);
    }

    @Override
    AccountSite getSite() {
        return site;
    }

    @Test
    void failsFastWhileDatabaseIsUnresponsive() {
        AccountClient member = site.signUp("patient");
        MySqlServer mysql = MySqlServer.getShared();
        mysql.suspend();
        try {
            // The driver's timeout is 60 s, and 20 requests that each reached the lookup timeout would take 40 s.
            assertTimeout(Duration.ofSeconds(20), () -> {
                for (int i = 0; i < 10; i++) {
                    assertThat(member.getPage("/who")).isEmpty();
                    assertThat(member.get("/members").getStatus()).isEqualTo(503);
                }
            });
            TestResponse lasting = member.get("/lasting").assertOk();
            assertThat(lasting.getHeader("Cache-Control")).isEqualTo("private, no-store");
            assertThat(lasting.getHeader("Set-Cookie")).isEmpty();
            assertThatExceptionOfType(ResponseStatusException.class)
                    .isThrownBy(() -> member.createSecurityContext().signOut())
                    .withMessageContaining("503");

            // These responses would be private if they had queried the database.
            assertThat(site.createClient().get("/lasting").getHeader("Cache-Control"))
                    .isEqualTo("max-age=60");
            assertThat(member.get("/a.css").assertOk().getHeader("Cache-Control"))
                    .doesNotContain("private");
        } finally {
            mysql.resume();
        }
        await().until(() -> member.get("/members").getStatus() == 200);
    }
}
