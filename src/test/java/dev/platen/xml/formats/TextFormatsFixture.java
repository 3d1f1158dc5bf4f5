package dev.platen.xml.formats;

import dev.platen.testing.MemorySite;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.Serializer;

final class TextFormatsFixture {

    private TextFormatsFixture() {}

    /** Returns the document at {@code path} as XML, or its first error. */
    static String serializeDocument(MemorySite site, String path) {
        var loaded = site.getXmlCache().getDocument(path);
        if (loaded.value() == null) {
            return loaded.diagnostics().get(0).toString();
        }
        Serializer serializer = MemorySite.ENGINE.getProcessor().newSerializer();
        serializer.setOutputProperty(Serializer.Property.METHOD, "xml");
        serializer.setOutputProperty(Serializer.Property.OMIT_XML_DECLARATION, "yes");
        try {
            return serializer.serializeNodeToString(loaded.getOrThrow());
        } catch (SaxonApiException e) {
            throw new AssertionError(e);
        }
    }
}
