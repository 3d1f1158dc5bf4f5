package dev.platen.records;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.DefinitionReader;
import dev.platen.site.files.ApplicationSnapshot;
import java.util.Collections;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * A site's records, which are a part of its generation.
 *
 * @param unreadable the names of the records whose files cannot be parsed
 */
public record RecordDefinitions(Map<String, TableDefinition> tables, Set<String> unreadable) {

    static final String DIRECTORY = "records/";

    static RecordDefinitions read(ApplicationSnapshot files, DefinitionReader reader) {
        Map<String, TableDefinition> tables = new TreeMap<>();
        Set<String> unreadable = new HashSet<>();
        for (String path : files.listPaths(DIRECTORY)) {
            if (!StringUtils.endsWithIgnoreCase(path, ".xml")) {
                continue;
            }
            String name = StringUtils.stripFilenameExtension(path.substring(DIRECTORY.length()))
                    .toLowerCase(Locale.ROOT);
            DefinitionElement record = reader.read(path, "record");
            if (record == null) {
                unreadable.add(name);
            } else if (tables.putIfAbsent(name, TableDefinitionReader.read(name, record)) != null) {
                record.report("another file in records/ already defines \"" + name + "\"");
            }
        }
        return new RecordDefinitions(Collections.unmodifiableMap(tables), Set.copyOf(unreadable));
    }

    /** Returns the record that {@code attribute} names. Reports a diagnostic if it does not exist. */
    public @Nullable TableDefinition findReferencedTable(DefinitionElement element, String attribute) {
        String name = element.getAttribute(attribute);
        TableDefinition table = name == null ? null : tables.get(name);
        if (name != null && table == null && !unreadable.contains(name)) {
            element.report("there is no records/" + name + ".xml" + NameSuggester.suggest(name, tables.keySet()));
        }
        return table;
    }
}
