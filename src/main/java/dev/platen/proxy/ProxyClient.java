package dev.platen.proxy;

import dev.platen.site.pages.PageDefinition;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** The client's side of a proxied request, as the web layer provides it. */
public interface ProxyClient {

    HttpServletRequest getRequest();

    HttpServletResponse getResponse();

    /** Whether a browser will display the response. */
    boolean isNavigation();

    /** Declares that the response depends on {@link #isNavigation}. */
    void addNavigationVary();

    /** Responds from another thread while the render of {@code page} is stuck. */
    void abortWithTimeout(PageDefinition page);
}
