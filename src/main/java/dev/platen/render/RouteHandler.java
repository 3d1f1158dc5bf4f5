package dev.platen.render;

import dev.platen.site.routing.RouteTarget;
import java.io.IOException;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** What a caller of {@link PagePipeline#dispatch} does with each kind of route target. */
public interface RouteHandler {

    void handlePage(RouteTarget.ToPage page) throws IOException;

    /** Whether a public document that names a stylesheet goes to {@link #handlePage} instead of {@link #handleFile}. */
    boolean shouldTransformStyledFile();

    void handleFile(RouteTarget.ToFile file) throws IOException;

    void handleRedirect(RouteTarget.Redirect redirect) throws IOException;

    /** Only the server contacts an upstream, so a command finds nothing there. */
    default void handleProxy(RouteTarget.ToProxy proxy) throws IOException {
        handleNotFound();
    }

    /** Called if no route or file matched. */
    default void handleNotFound() throws IOException {
        throw new ResponseStatusException(HttpStatus.NOT_FOUND);
    }
}
