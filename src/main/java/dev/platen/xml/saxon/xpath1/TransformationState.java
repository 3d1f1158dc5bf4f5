package dev.platen.xml.saxon.xpath1;

/** What a function needs from the transformation that calls it. The transformation's controller provides it. */
public interface TransformationState {

    boolean isCancelled();

    /** Whether the stylesheet runs as in a browser, which reads and writes numbers with an exponent. */
    boolean isForBrowser();

    /** Records for {@code check} that the result differs from Chromium's. */
    void reportBrowserDifference(String message);

    /** Called by a nondeterministic function, so that the result is not cached. */
    void markUnrepeatable();
}
