package dev.platen.xml.saxon.xslt1;

import net.sf.saxon.Controller;
import org.jspecify.annotations.Nullable;

/** Tells the XSLT 1.0 instructions whether their transformation takes secondary results. Its controller implements this. */
public interface ResultDocumentSupport {

    String UNAVAILABLE_MESSAGE =
            "a stylesheet cannot write files; to serve its result documents, give its page a result-document attribute";

    boolean acceptsResultDocuments();

    static boolean isAvailable(@Nullable Controller controller) {
        return controller instanceof ResultDocumentSupport support && support.acceptsResultDocuments();
    }
}
