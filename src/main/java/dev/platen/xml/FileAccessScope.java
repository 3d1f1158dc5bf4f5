package dev.platen.xml;

/** The files that a stylesheet or an entity may read. Only a proxy's scopes reach outside the site. */
public enum FileAccessScope {
    /** For the entities of the application's own XML files, which are read once, at a refresh. */
    APPLICATION("the application's files"),
    /** For a page's stylesheets, and the entities of what they read. */
    PAGE("xsl/, data/ and public/"),
    /** For Schematron rules. */
    SCHEMA("schema/, xsl/, data/ and public/"),
    /** For a document in {@code public/}, which is untrusted. */
    PUBLIC("public/"),
    /** For a proxied document, which is untrusted. Its {@link SiteFiles} resolve only the upstream's origin. */
    UPSTREAM("the upstream's origin"),
    /** For the stylesheets that a {@code <proxy>} route names. */
    PROXY_ROUTE("xsl/, data/, public/ and the upstream's origin");

    private final String description;

    FileAccessScope(String description) {
        this.description = description;
    }

    /** The access scope for the entities and the {@code xml-stylesheet} of the file at {@code path}. */
    public static FileAccessScope of(String path) {
        if (UPSTREAM.includes(path)) {
            return UPSTREAM;
        }
        if (PUBLIC.includes(path)) {
            return PUBLIC;
        }
        return PAGE.includes(path) ? PAGE : APPLICATION;
    }

    /** Whether a stylesheet in this scope was named by a document that was written for a browser. */
    public boolean isBrowserScope() {
        return this == PUBLIC || this == UPSTREAM;
    }

    public boolean includes(String path) {
        return switch (this) {
            case APPLICATION -> !SiteFiles.isContent(path);
            case PAGE -> (SiteFiles.isContent(path) && !SiteFiles.isUrl(path)) || path.startsWith("xsl/");
            case SCHEMA -> PAGE.includes(path) || path.startsWith("schema/");
            case PUBLIC -> SiteFiles.isPublic(path);
            case UPSTREAM -> SiteFiles.isUrl(path);
            case PROXY_ROUTE -> PAGE.includes(path) || UPSTREAM.includes(path);
        };
    }

    /** Returns the error message for an {@code href} that is outside this scope. */
    public String describeDenial(String href) {
        return "\"" + href + "\" is outside the access scope: only " + description + " can be read from here";
    }
}
