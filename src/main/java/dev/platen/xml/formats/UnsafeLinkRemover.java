package dev.platen.xml.formats;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.renderer.html.DefaultUrlSanitizer;
import org.commonmark.renderer.html.UrlSanitizer;
import org.springframework.util.StringUtils;

/** Replaces each link or image whose URL scheme is not on an allow-list with its text. */
final class UnsafeLinkRemover extends AbstractVisitor {

    private static final UrlSanitizer SANITIZER =
            new DefaultUrlSanitizer(List.of("http", "https", "mailto", "tel", "sms", "ftp", "geo", "urn", "doi"));

    private final BooleanSupplier trusted;

    /** No link is removed if {@code trusted} returns true. */
    UnsafeLinkRemover(BooleanSupplier trusted) {
        this.trusted = trusted;
    }

    @Override
    public void visit(Link link) {
        visitChildren(link);
        unwrapIfUnsafe(link, link.getDestination());
    }

    @Override
    public void visit(Image image) {
        visitChildren(image);
        if (!StringUtils.startsWithIgnoreCase(image.getDestination(), "data:image/")) {
            unwrapIfUnsafe(image, image.getDestination());
        }
    }

    private void unwrapIfUnsafe(Node node, String url) {
        if (url.isEmpty() || !SANITIZER.sanitizeLinkUrl(url).isEmpty() || trusted.getAsBoolean()) {
            return;
        }
        while (node.getFirstChild() != null) {
            node.insertBefore(node.getFirstChild());
        }
        node.unlink();
    }
}
