package dev.platen.xml.saxon.xslt1;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.xml.sax.XMLReader;

/** The modules of one compilation of a stylesheet that was written for a browser, and what was found in them. */
public final class BrowserModules {

    private final boolean forcesVersion1;
    private final LaterVersionDetector detector = new LaterVersionDetector();
    private final BrowserDifferenceDetector differenceDetector = new BrowserDifferenceDetector();
    private final List<BrowserModuleFilter> filters = new ArrayList<>();
    private final List<StylesheetNote> recoveries = new ArrayList<>();

    /** With {@code forcesVersion1}, every module runs as XSLT 1.0, whatever it declares. */
    public BrowserModules(boolean forcesVersion1) {
        this.forcesVersion1 = forcesVersion1;
    }

    public XMLReader wrapParser(XMLReader parser) {
        BrowserModuleFilter filter =
                new BrowserModuleFilter(detector.wrapParser(parser), forcesVersion1, recoveries::add);
        filters.add(filter);
        return differenceDetector.wrapParser(filter);
    }

    /** The first declared version of 2.0 or above, as the message. Null if there is none. */
    public @Nullable StylesheetNote findLaterVersion() {
        return filters.stream()
                .map(BrowserModuleFilter::getLaterVersion)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** A construct that no browser can have run, described by the message. Null if there is none. */
    public @Nullable StylesheetNote findLaterConstruct() {
        return detector.findLaterConstruct();
    }

    /** The errors that were ignored as Chromium ignores them, and the constructs whose result can differ. */
    public List<StylesheetNote> getRecoveries() {
        return Stream.concat(recoveries.stream(), differenceDetector.listDifferences().stream())
                .toList();
    }
}
