package dev.platen.site;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.DefinitionReader;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.XmlCatalog;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads and validates the {@code catalog} attribute of {@code site.xml}. */
final class SiteCatalog {

    private static final Logger log = LoggerFactory.getLogger(SiteCatalog.class);

    private SiteCatalog() {}

    /** Reports nothing, because {@code site.xml} is read again once the catalog is known. */
    static List<String> readPaths(SharedXmlCache xmlCache) {
        DefinitionElement site = new DefinitionReader(xmlCache, new ArrayList<>()).read("site.xml", "site");
        return site == null ? List.of() : site.getPaths("catalog");
    }

    /** An error in a content file only logs a warning, because content is not part of the snapshot. */
    static void validateFiles(DefinitionElement site, SiteFiles files) {
        for (String path : files.getCatalog().getPaths()) {
            if (!XmlCatalog.ACCESS_SCOPE.includes(path)) {
                site.report("catalog " + XmlCatalog.ACCESS_SCOPE.describeDenial(path));
                continue;
            }
            try {
                files.getCatalog().validateFile(path, files);
            } catch (DiagnosticException e) {
                String message = "the catalog cannot be read: " + e.getMessage();
                if (SiteFiles.isContent(path)) {
                    log.warn("{}", site.createDiagnostic(message));
                } else {
                    site.report(message);
                }
            }
        }
    }
}
