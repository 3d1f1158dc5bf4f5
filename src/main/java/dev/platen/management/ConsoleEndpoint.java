package dev.platen.management;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.digest.Digests;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.web.annotation.WebEndpoint;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;

/** {@code /actuator/console}: a self-contained page with inline CSS and JavaScript. */
@Component
@WebEndpoint(id = "console")
class ConsoleEndpoint {

    private static final List<String> SCRIPTS = List.of("actuator.js", "chart.js", "panels.js", "console.js");

    @ReadOperation(produces = "text/html;charset=UTF-8")
    String getConsolePage() throws IOException {
        StringBuilder script = new StringBuilder();
        for (String name : SCRIPTS) {
            script.append(readResource(name));
        }
        // The Content-Security-Policy allows only the script with this hash, so injected markup cannot run.
        byte[] hash = Digests.createSha256().digest(script.toString().getBytes(UTF_8));
        return readResource("console.html")
                .replace("{script-hash}", Base64.getEncoder().encodeToString(hash))
                .replace("{style}", readResource("console.css"))
                .replace("{script}", script);
    }

    private static String readResource(String name) throws IOException {
        return new ClassPathResource("console/" + name).getContentAsString(UTF_8);
    }
}
