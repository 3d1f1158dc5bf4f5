package dev.platen.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.PathContainer;
import org.springframework.stereotype.Component;

/** Rejects malformed percent-encoding after a semicolon, which Tomcat does not check and Spring turns into a 500. */
@Component
@ConditionalOnWebApplication
@Order(Ordered.HIGHEST_PRECEDENCE)
class PathEncodingFilter extends HttpFilter {

    private static final long serialVersionUID = 1;

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (isValidlyEncoded(request.getRequestURI())) {
            chain.doFilter(request, response);
        } else {
            DefaultErrorPage.sendError(
                    request,
                    response,
                    HttpStatus.BAD_REQUEST.value(),
                    "The request path has an invalid percent-encoding.");
        }
    }

    private static boolean isValidlyEncoded(String path) {
        try {
            return path.indexOf(';') < 0
                    || !PathContainer.parsePath(path).elements().isEmpty();
        } catch (IllegalArgumentException badlyEncoded) {
            return false;
        }
    }
}
