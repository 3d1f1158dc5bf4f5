package dev.platen.web;

import dev.platen.site.Generation;

/** Receives the cause of a failed page, in order to display it. Set as the request attribute {@link #ATTRIBUTE}. */
@FunctionalInterface
public interface RenderFailureListener {

    String ATTRIBUTE = RenderFailureListener.class.getName();

    /** Called before the default HTML error page is sent, to which the listener may append. */
    void onFailure(Throwable failure, Generation generation);
}
