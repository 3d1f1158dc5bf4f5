package dev.platen.web;

import dev.platen.render.PagePipeline;
import dev.platen.site.PageRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Responds to an authorized request in place of its page. Set as the request attribute {@link #ATTRIBUTE}. */
@FunctionalInterface
public interface PageInterceptor {

    String ATTRIBUTE = PageInterceptor.class.getName();

    /** {@code pipeline} supplies the inputs that the page would get, including the client's forms. */
    void interceptPage(PagePipeline pipeline, PageRequest request, HttpServletResponse response) throws IOException;
}
