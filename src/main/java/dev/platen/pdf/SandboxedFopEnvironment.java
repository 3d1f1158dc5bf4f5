package dev.platen.pdf;

import dev.platen.pdf.fonts.ReadOnlyResolver;
import dev.platen.xml.SiteUri;
import java.io.FileNotFoundException;
import java.net.URI;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.xml.transform.Source;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.StreamSource;
import org.apache.fop.apps.EnvironmentProfile;
import org.apache.fop.apps.FopFactory;
import org.apache.fop.apps.FopFactoryBuilder;
import org.apache.fop.apps.io.ResourceResolverFactory;
import org.apache.fop.fonts.FontCacheManagerFactory;
import org.apache.fop.fonts.FontDetectorFactory;
import org.apache.fop.fonts.FontManager;
import org.apache.xmlgraphics.image.loader.ImageSource;
import org.apache.xmlgraphics.image.loader.impl.AbstractImageSessionContext.FallbackResolver;
import org.apache.xmlgraphics.io.ResourceResolver;

/** An environment in which FOP reads files only through the current {@link PdfJob}, writes none and caches no fonts. */
final class SandboxedFopEnvironment implements EnvironmentProfile {

    private static final URI BASE_URI = URI.create(PdfJob.BASE_URI);

    static {
        // Otherwise ImageIO buffers images in temporary files.
        ImageIO.setUseCache(false);
        // FOP copies XMP and SVG with JAXP. Saxon's factory would build a Configuration for each PDF, and retain names.
        System.getProperties()
                .putIfAbsent(
                        TransformerFactory.class.getName(),
                        TransformerFactory.newDefaultInstance().getClass().getName());
        // This process-wide cache would give one document the background image that another loaded, and takes a lock.
        System.setProperty("org.apache.fop.fo.properties.use-cache", "false");
        SandboxedSvgUrlHandler.install();
    }

    private final ResourceResolver resolver =
            new ReadOnlyResolver(uri -> PdfJob.getCurrent().openResource(uri.toString()));
    private final FontManager fontManager = new FontManager(
            ResourceResolverFactory.createInternalResourceResolver(BASE_URI, resolver),
            FontDetectorFactory.createDisabled(),
            FontCacheManagerFactory.createDisabled());

    private SandboxedFopEnvironment() {}

    static FopFactory createFactory() {
        // FOP would deserialize hyphenation patterns from a path that depends on the document's language.
        ResourceResolver noHyphenationPatterns = new ReadOnlyResolver(uri -> {
            throw new FileNotFoundException(uri.toString());
        });
        FopFactory factory = new FopFactoryBuilder(new SandboxedFopEnvironment())
                .setHyphenBaseResourceResolver(
                        ResourceResolverFactory.createInternalResourceResolver(BASE_URI, noHyphenationPatterns))
                .setLayoutManagerMakerOverride(new MonitoredLayoutManagerMaker())
                .setImageCache(false)
                .build();
        factory.getImageHandlerRegistry().addHandler(new LocatingSvgHandler());
        return factory;
    }

    @Override
    public ResourceResolver getResourceResolver() {
        return resolver;
    }

    @Override
    public FontManager getFontManager() {
        return fontManager;
    }

    @Override
    public URI getDefaultBaseURI() {
        return BASE_URI;
    }

    @Override
    public FallbackResolver getFallbackResolver() {
        return SandboxedFopEnvironment::createImageSource;
    }

    /** FOP sets the base URI as the system ID, against which an SVG file's relative references would be wrong. */
    private static Source createImageSource(Source source, String uri) {
        String path = uri.startsWith("data:") ? null : SiteUri.resolve(uri, PdfJob.BASE_URI);
        if (path != null) {
            PdfJob.getCurrent().countImageRead();
        }
        return new ImageSource(
                new MemoryCacheImageInputStream(((StreamSource) source).getInputStream()),
                path == null ? PdfJob.BASE_URI : SiteUri.of(path),
                true);
    }
}
