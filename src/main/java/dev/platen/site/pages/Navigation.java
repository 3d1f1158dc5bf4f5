package dev.platen.site.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.i18n.IcuMessage;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.i18n.MessageCatalog;
import dev.platen.site.i18n.MessageFormatter;
import dev.platen.site.i18n.SupportedLanguages;
import dev.platen.xml.saxon.TreeWriter;
import dev.platen.xml.saxon.XmlEngine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import net.sf.saxon.s9api.Axis;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import org.springframework.web.util.UriUtils;

/** A site's modes, modules and menus, from which each page's {@code $navigation} document is built. */
public final class Navigation {

    /** The total number of entries in all cached views. There can be a view for each page and language. */
    private static final int MAX_CACHED_ENTRIES = 100_000;

    /**
     * A mode, module or menu.
     *
     * @param number its 1-based index in document order
     * @param lastDescendant the {@code number} of its last descendant, or its own if it has none
     */
    private record Entry(
            XdmNode element,
            @Nullable String label,
            @Nullable String href,
            RequiredRoles roles,
            List<Entry> children,
            int number,
            int lastDescendant) {}

    /** The cache key of a {@code $navigation} document. Users from whom the same entries are hidden share it. */
    private record View(String language, String linkBase, int current, Set<RequiredRoles> hidden) {}

    private final XmlEngine engine;
    private final MessageCatalog strings;
    private final SupportedLanguages languages;
    private final List<Entry> rootEntries;
    private final Map<String, Entry> byPath = new HashMap<>();
    private final Set<RequiredRoles> restrictions = new HashSet<>();
    private final Cache<View, XdmNode> views;
    private int entryCount;

    /** Reads {@code navigation.xml}, if the site has one. */
    public Navigation(
            @Nullable DefinitionElement navigation,
            MessageCatalog strings,
            SupportedLanguages languages,
            XmlEngine engine) {
        this.engine = engine;
        this.strings = strings;
        this.languages = languages;
        this.rootEntries = navigation == null ? List.of() : readEntries(navigation);
        this.views = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumSize(Math.max(8, MAX_CACHED_ENTRIES / (entryCount + 20)))
                .build();
    }

    private List<Entry> readEntries(DefinitionElement parent) {
        List<Entry> entries = new ArrayList<>();
        for (DefinitionElement child : parent.getChildren()) {
            strings.requireKey(child.getAttribute("label"), child::report);
            int number = ++entryCount;
            String href = child.getAttribute("href");
            List<Entry> children = readEntries(child);
            RequiredRoles roles = RequiredRoles.read(child);
            if (!roles.equals(RequiredRoles.EVERYONE)) {
                restrictions.add(roles);
            }
            Entry entry =
                    new Entry(child.getNode(), child.getAttribute("label"), href, roles, children, number, entryCount);
            // Children are registered first, so the deepest of the entries with the same path is the current one.
            if (href != null && LocalizedPath.isLocal(href)) {
                String path = child.parseAttribute(
                        "href",
                        "a URL",
                        text -> canonicalizePath(UriUtils.decode(text.replaceFirst("[?#].*", ""), UTF_8)));
                byPath.putIfAbsent(requireNonNullElse(path, href), entry);
            }
            entries.add(entry);
        }
        return entries;
    }

    /**
     * Returns the shared document for the page at {@code localizedPath}, without the entries whose roles fail {@code
     * isAuthorized}.
     */
    public XdmNode getDocument(LocalizedPath localizedPath, Predicate<RequiredRoles> isAuthorized) {
        Set<RequiredRoles> hidden = restrictions.isEmpty()
                ? Set.of()
                : restrictions.stream().filter(isAuthorized.negate()).collect(Collectors.toSet());
        View view = new View(
                localizedPath.language(),
                localizedPath.createLink("/"),
                findCurrentEntry(canonicalizePath(LocalizedPath.unescape(localizedPath.path()))),
                hidden);
        return views.get(view, key -> {
            TreeWriter tree = engine.createTreeWriter().startElement("navigation");
            writeEntries(rootEntries, tree, localizedPath, key, new MessageFormatter());
            return tree.endElement().finish();
        });
    }

    /** Returns the canonical form of a page's equivalent paths. That of the root is the empty string. */
    private static String canonicalizePath(String path) {
        String extensionless =
                path.endsWith(".xml") || path.endsWith(".htmx") ? StringUtils.stripFilenameExtension(path) : path;
        return StringUtils.trimTrailingCharacter(
                extensionless.endsWith("/index")
                        ? extensionless.substring(0, extensionless.lastIndexOf('/'))
                        : extensionless,
                '/');
    }

    /**
     * Returns the number of the entry with the longest path prefix, or 0. The root entry matches only the root path.
     */
    private int findCurrentEntry(String path) {
        String prefix = path;
        do {
            Entry entry = byPath.get(prefix);
            if (entry != null) {
                return entry.number();
            }
            prefix = prefix.substring(0, Math.max(0, prefix.lastIndexOf('/')));
        } while (!prefix.isEmpty());
        return 0;
    }

    private void writeEntries(
            List<Entry> entries,
            TreeWriter tree,
            LocalizedPath localizedPath,
            View view,
            MessageFormatter messageFormatter) {
        Map<String, IcuMessage> messages = strings.getMessages(localizedPath.language());
        for (Entry entry : entries) {
            if (view.hidden().contains(entry.roles())) {
                continue;
            }
            tree.startElement(entry.element().getNodeName().getLocalName());
            entry.element().axisIterator(Axis.ATTRIBUTE).forEachRemaining(tree::copyNode);
            IcuMessage label = entry.label() == null ? null : messages.get(entry.label());
            if (label != null) {
                tree.addAttribute("label", messageFormatter.formatMessage(label, Map.of()));
            }
            if (entry.href() != null) {
                tree.addAttribute("href", localizedPath.createLink(entry.href(), languages));
            }
            if (entry.number() <= view.current() && view.current() <= entry.lastDescendant()) {
                tree.addAttribute("current", "true");
            }
            writeEntries(entry.children(), tree, localizedPath, view, messageFormatter);
            tree.endElement();
        }
    }
}
