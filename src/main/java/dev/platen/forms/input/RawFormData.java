package dev.platen.forms.input;

import dev.platen.uploads.UploadedFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The unvalidated input of a form, or of one item of a repeat, exactly as submitted. Not thread-safe. */
public final class RawFormData {

    /** The index that identifies and orders the items of a repeat. It may be a row's primary key. */
    static final Pattern INDEX = Pattern.compile("\\d{1,18}");

    private final FieldGroup group;
    private final String path;
    private final List<UploadedFile> files;
    private final Map<String, List<String>> texts = new HashMap<>();
    private final Map<String, NavigableMap<Long, RawFormData>> items = new HashMap<>();

    RawFormData(FieldGroup group, String path, List<UploadedFile> files) {
        this.files = files;
        this.group = group;
        this.path = path;
    }

    public static RawFormData createEmpty(FieldGroup form) {
        return new RawFormData(form, "", List.of());
    }

    public FieldGroup getGroup() {
        return group;
    }

    /** Such as {@code lines[2]}; empty for the form itself. */
    public String getPath() {
        return path;
    }

    /** Returns the input name of the field or repeat {@code name}. */
    public String getInputName(String name) {
        return path.isEmpty() ? name : path + "." + name;
    }

    public List<String> getTexts(FieldDefinition field) {
        return texts.getOrDefault(field.name(), List.of());
    }

    /** Returns the file that the text of a file field identifies, or null if the client sent text instead. */
    @Nullable
    UploadedFile findFile(String text) {
        return files.stream()
                .filter(file -> file.digest().equals(text))
                .findFirst()
                .orElse(null);
    }

    /** Returns the items of {@code repeat} by index, including blank ones. */
    public NavigableMap<Long, RawFormData> getItems(FieldGroup repeat) {
        return items.getOrDefault(repeat.name(), Collections.emptyNavigableMap());
    }

    void putTexts(String name, List<String> inputs) {
        if (group.fields().containsKey(name)) {
            texts.computeIfAbsent(name, unused -> new ArrayList<>(inputs.size()))
                    .addAll(inputs);
            return;
        }
        int open = name.indexOf('[');
        int close = name.indexOf("].");
        if (open < 0
                || close < open
                || !INDEX.matcher(name).region(open + 1, close).matches()) {
            return;
        }
        for (FieldGroup repeat : group.repeats()) {
            if (repeat.name().equals(name.substring(0, open))) {
                items.computeIfAbsent(repeat.name(), unused -> new TreeMap<>())
                        .computeIfAbsent(
                                Long.parseLong(name, open + 1, close, 10),
                                index ->
                                        new RawFormData(repeat, getInputName(repeat.name()) + "[" + index + "]", files))
                        .putTexts(name.substring(close + 2), inputs);
            }
        }
    }

    boolean isBlank() {
        return group.fields().values().stream()
                        .allMatch(field ->
                                field.normalizeTexts(getTexts(field)).findAny().isEmpty())
                && items.values().stream()
                        .flatMap(repeatItems -> repeatItems.values().stream())
                        .allMatch(RawFormData::isBlank);
    }

    long countItems() {
        long count = 0;
        for (FieldDefinition field : group.fields().values()) {
            count += field.multiple() ? field.normalizeTexts(getTexts(field)).count() : 0;
        }
        for (FieldGroup repeat : group.repeats()) {
            for (RawFormData item : getItems(repeat).values()) {
                count += 1 + item.countItems();
            }
        }
        return count;
    }

    /**
     * Emits names and values in declaration order, so that equal input yields an equal sequence. Omits passwords,
     * because a fast hash of the sequence is stored.
     */
    public void serialize(Consumer<String> out) {
        for (FieldDefinition field : group.fields().values()) {
            for (String text : field.secret() ? List.<String>of() : getTexts(field)) {
                out.accept(getInputName(field.name()));
                out.accept(text);
            }
        }
        group.repeats().forEach(repeat -> getItems(repeat).values().forEach(item -> item.serialize(out)));
    }
}
