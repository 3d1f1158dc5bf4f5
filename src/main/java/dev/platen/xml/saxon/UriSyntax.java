package dev.platen.xml.saxon;

import java.net.URISyntaxException;
import net.sf.saxon.functions.IriToUri;
import net.sf.saxon.functions.ResolveURI;
import net.sf.saxon.str.StringView;
import org.jspecify.annotations.Nullable;

/** Encodes and resolves URIs by the same rules as the XPath functions. */
public final class UriSyntax {

    private UriSyntax() {}

    /** Percent-encodes the characters of {@code iri} that a URI may not contain, as {@code iri-to-uri()} does. */
    public static String encodeIri(String iri) {
        return IriToUri.iriToUri(StringView.of(iri)).toString();
    }

    /** Resolves {@code href} against {@code baseUri}, and returns the absolute URI. */
    public static String resolveUri(String href, @Nullable String baseUri) throws URISyntaxException {
        return ResolveURI.makeAbsolute(href, baseUri).toString();
    }
}
