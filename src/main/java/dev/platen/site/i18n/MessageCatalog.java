package dev.platen.site.i18n;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.DefinitionReader;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** A site's localized messages. Each language falls back to its parent tags, then to the default: fr-CA, fr, en. */
public final class MessageCatalog {

    /** Each suggestion scans all keys, so thousands of missing keys would delay a refresh by minutes. */
    private static final int MAX_HINTS = 100;

    private final AtomicInteger missingKeyCount = new AtomicInteger();
    private final String defaultLanguage;
    private final Map<String, Map<String, IcuMessage>> byLanguage = new HashMap<>();

    /** False if a file could not be read; missing keys are then not reported. */
    private final boolean complete;

    private MessageCatalog(SupportedLanguages languages, Map<String, Map<String, IcuMessage>> files, boolean complete) {
        this.defaultLanguage = languages.getDefault();
        this.complete = complete;
        for (String language : languages.getTags()) {
            Map<String, IcuMessage> merged = new HashMap<>();
            Stream.concat(
                            SupportedLanguages.listFallbackTags(language).stream(),
                            SupportedLanguages.listFallbackTags(defaultLanguage).stream())
                    .forEach(source -> files.getOrDefault(source, Map.of()).forEach(merged::putIfAbsent));
            byLanguage.put(language, merged);
        }
    }

    public static MessageCatalog none(SupportedLanguages languages) {
        return new MessageCatalog(languages, Map.of(), true);
    }

    /** Returns a placeholder for a site whose languages cannot be read. It reports no missing keys. */
    public static MessageCatalog unknown() {
        return new MessageCatalog(new SupportedLanguages(List.of()), Map.of(), false);
    }

    /** Reads the files of {@code strings/}. */
    public static MessageCatalog read(List<String> paths, SupportedLanguages languages, DefinitionReader reader) {
        Map<String, Map<String, IcuMessage>> files = new HashMap<>();
        boolean complete = true;
        for (String path : paths) {
            if (!StringUtils.endsWithIgnoreCase(path, ".xml")) {
                continue;
            }
            DefinitionElement file = reader.read(path, "strings");
            String language = SupportedLanguages.canonicalizeTag(
                    path.substring("strings/".length(), path.length() - ".xml".length()));
            if (file == null) {
                complete = false;
            } else if (language == null) {
                file.report("the file name must be a language tag, as in strings/en.xml or strings/fr-CA.xml");
            } else if (files.putIfAbsent(language, readMessages(file, language)) != null) {
                file.report("another file in strings/ already defines the language " + language);
            }
        }
        return new MessageCatalog(languages, files, complete);
    }

    private static Map<String, IcuMessage> readMessages(DefinitionElement file, String language) {
        Map<String, IcuMessage> messages = new HashMap<>();
        file.getChildrenByKey("string", "key").forEach((key, string) -> {
            try {
                messages.put(key, IcuMessage.parse(string.getText(), language));
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                string.report("\"" + key + "\" is not a valid message: " + e.getMessage());
                messages.put(key, new IcuMessage(language, "", "", Map.of()));
            }
        });
        return messages;
    }

    /** The messages of one of the site's languages, by key, fallbacks included. */
    public Map<String, IcuMessage> getMessages(String language) {
        return Collections.unmodifiableMap(byLanguage.getOrDefault(language, Map.of()));
    }

    /** Passes an error message to {@code report} unless {@code key} resolves in every language, fallbacks included. */
    public void requireKey(@Nullable String key, Consumer<String> report) {
        Set<String> keys = getMessages(defaultLanguage).keySet();
        if (key != null && complete && !keys.contains(key)) {
            String hint = missingKeyCount.incrementAndGet() <= MAX_HINTS ? NameSuggester.suggest(key, keys) : "";
            report.accept("no string \"%s\" in strings/%s.xml%s".formatted(key, defaultLanguage, hint));
        }
    }
}
