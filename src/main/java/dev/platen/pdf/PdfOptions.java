package dev.platen.pdf;

import dev.platen.site.definition.DefinitionElement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page's {@code <pdf>} element.
 *
 * @param archiveProfile a PDF/A level such as {@code PDF/A-2b}, or null
 * @param universalAccess whether the document conforms to PDF/UA-1
 * @param tagged whether the document has a structure tree
 */
record PdfOptions(@Nullable String archiveProfile, boolean universalAccess, boolean tagged) {

    static final String UNIVERSAL_ACCESS_PROFILE = "PDF/UA-1";

    private static final List<String> ARCHIVE_PROFILES =
            List.of("PDF/A-1a", "PDF/A-1b", "PDF/A-2a", "PDF/A-2b", "PDF/A-2u", "PDF/A-3a", "PDF/A-3b", "PDF/A-3u");

    static PdfOptions read(@Nullable DefinitionElement element) {
        if (element == null) {
            return new PdfOptions(null, false, false);
        }
        String archiveProfile = null;
        boolean universalAccess = false;
        for (String profile : element.getTokens("profile")) {
            if (profile.equals(UNIVERSAL_ACCESS_PROFILE)) {
                universalAccess = true;
            } else if (!ARCHIVE_PROFILES.contains(profile)) {
                element.report("profile must be one of %s or %s, not \"%s\""
                        .formatted(String.join(", ", ARCHIVE_PROFILES), UNIVERSAL_ACCESS_PROFILE, profile));
            } else if (archiveProfile != null) {
                element.report("profile names both %s and %s; a document has one PDF/A level"
                        .formatted(archiveProfile, profile));
            } else {
                archiveProfile = profile;
            }
        }
        boolean requiresTags = universalAccess || (archiveProfile != null && archiveProfile.endsWith("a"));
        boolean tagged = element.getBoolean("tagged", requiresTags);
        if (requiresTags && !tagged) {
            element.report(
                    "profile=\"" + element.getAttribute("profile") + "\" requires tags; remove tagged=\"false\"");
        }
        return new PdfOptions(archiveProfile, universalAccess, tagged);
    }

    boolean hasProfile() {
        return archiveProfile != null || universalAccess;
    }
}
