package dev.platen.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RestController;

/** The entry point for every request on the page port. Routes are defined by the site, so one mapping matches all. */
@RestController
@ConditionalOnWebApplication
class PageController {

    /** A scoped proxy, which delegates to the current request's handler. */
    private final PageHandler handler;

    PageController(PageHandler handler) {
        this.handler = handler;
    }

    /** Matches every method except OPTIONS, since only the site defines which methods a URL allows. */
    @RequestMapping("/**")
    void handleRequest(HttpServletRequest request, HttpServletResponse response) throws IOException {
        handler.handleRequest(request, response);
    }

    /** Without this mapping, Spring would respond to OPTIONS itself and list every method in {@code Allow}. */
    @RequestMapping(path = "/**", method = RequestMethod.OPTIONS)
    void handleOptions(HttpServletRequest request, HttpServletResponse response) throws IOException {
        handler.handleRequest(request, response);
    }
}
