package dev.platen.site;

import static java.util.Objects.requireNonNullElse;

import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.i18n.SupportedLanguages;
import dev.platen.xml.saxon.TreeWriter;
import dev.platen.xml.saxon.XmlEngine;
import java.net.URI;
import java.util.List;
import net.sf.saxon.s9api.Axis;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/**
 * The site-wide settings of {@code site.xml}.
 *
 * @param stylesheets the default chain, for a page that declares none
 * @param document the value of {@code $site}: only the attributes and settings, since other elements may contain
 *     secrets
 */
public record SiteSettings(String name, SupportedLanguages languages, List<String> stylesheets, XdmNode document) {

    static SiteSettings read(DefinitionElement site, XmlEngine engine) {
        SupportedLanguages languages = SupportedLanguages.read(site);
        site.parseAttribute("base-url", "an absolute URL such as https://shop.example", text -> {
            Assert.notNull(URI.create(text).getHost(), "no host");
            return text;
        });
        TreeWriter tree = engine.createTreeWriter().startElement("site");
        site.getNode().axisIterator(Axis.ATTRIBUTE).forEachRemaining(tree::copyNode);
        tree.addAttribute("languages", String.join(" ", languages.getTags()));
        site.getChildrenByKey("setting", "name")
                .forEach((name, setting) -> tree.startElement("setting")
                        .addAttribute("name", name)
                        .addText(setting.getText())
                        .endElement());
        return new SiteSettings(
                requireNonNullElse(site.getAttribute("name"), ""),
                languages,
                site.getPaths("stylesheet"),
                tree.endElement().finish());
    }

    /** Returns {@code base-url} without its path, or null if the site has none. */
    public @Nullable String findBaseOrigin() {
        String baseUrl = document.getOutermostElement().attribute("base-url");
        return baseUrl == null
                ? null
                : StringUtils.trimTrailingCharacter(
                        URI.create(baseUrl).resolve("/").toString(), '/');
    }

    static SiteSettings ofStaticDirectory(XmlEngine engine) {
        return new SiteSettings(
                "",
                new SupportedLanguages(List.of()),
                List.of(),
                engine.createTreeWriter().startElement("site").endElement().finish());
    }
}
