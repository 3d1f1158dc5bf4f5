package dev.platen.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Renders errors that Tomcat or Spring raised before {@link PageHandler} ran. Replaces Boot's whitelabel page. */
@RestController
@ConditionalOnWebApplication
class ContainerErrorController implements ErrorController {

    @RequestMapping("${spring.web.error.path}")
    void handleError(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (response.isCommitted()) {
            return; // The page would be appended to the incomplete body.
        }
        DefaultErrorPage.sendError(request, response, response.getStatus(), null);
    }
}
