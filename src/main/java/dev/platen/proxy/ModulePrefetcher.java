package dev.platen.proxy;

import dev.platen.xml.SiteFiles;
import dev.platen.xml.SiteUri;
import dev.platen.xml.parser.BoundedXmlReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Fetches the modules of a stylesheet before its first compilation. A compilation stops at the first module that has
 * not been fetched, so it would otherwise be repeated for each one.
 */
final class ModulePrefetcher {

    private static final String XSLT_NAMESPACE = "http://www.w3.org/1999/XSL/Transform";

    private ModulePrefetcher() {}

    /** Blocks, so it must not be called with a borrowed renderer. */
    static void fetchModules(String stylesheetUri, UpstreamFiles files) {
        Set<String> visitedUris = new HashSet<>();
        Deque<String> pendingUris = new ArrayDeque<>(List.of(stylesheetUri));
        while (!pendingUris.isEmpty()) {
            String uri = pendingUris.remove();
            if (visitedUris.add(uri) && files.fetchVersion(uri) != null) {
                pendingUris.addAll(listModuleUris(uri, files));
            }
        }
    }

    private static List<String> listModuleUris(String uri, UpstreamFiles files) {
        List<String> moduleUris = new ArrayList<>();
        try {
            InputSource source = files.toInputSource(uri, files.open(uri));
            XMLReader parser = BoundedXmlReader.createIgnoringDtd();
            parser.setContentHandler(new DefaultHandler() {
                @Override
                public void startElement(String namespace, String localName, String name, Attributes attributes) {
                    String href = attributes.getValue("href");
                    if (href != null
                            && namespace.equals(XSLT_NAMESPACE)
                            && (localName.equals("import") || localName.equals("include"))
                            && moduleUris.size() < UpstreamFiles.MAX_RESOURCES) {
                        String moduleUri = SiteUri.resolve(href, source.getSystemId());
                        if (moduleUri != null && SiteFiles.isUrl(moduleUri)) {
                            moduleUris.add(moduleUri);
                        }
                    }
                }
            });
            parser.parse(source);
        } catch (IOException | SAXException malformed) {
            // The compilation reports the error, or finds the remaining modules with the help of a DTD.
        }
        return moduleUris;
    }
}
