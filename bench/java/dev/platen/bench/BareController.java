package dev.platen.bench;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Profile;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** The upper bound for a page: writes preloaded bytes, with no message converter. */
@RestController
@Profile("bare")
class BareController {

    private final Map<String, byte[]> pages;

    BareController(@Value("${directory}") String directory) throws IOException {
        pages = InputFiles.readFiles(Path.of(directory), "*");
    }

    @GetMapping("/{page}")
    void sendPage(@PathVariable String page, HttpServletResponse response) throws IOException {
        byte[] body = requireNonNull(pages.get(page));
        response.setContentType("text/html;charset=UTF-8");
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }
}
