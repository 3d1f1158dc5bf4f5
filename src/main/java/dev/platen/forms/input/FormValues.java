package dev.platen.forms.input;

import dev.platen.uploads.UploadedFile;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The validated values of a form or of one item, and the variables that steps add. An item inherits the values of its
 * ancestors. Not thread-safe.
 */
public final class FormValues {

    /** The variable with a random token, which is unique to each submission and item. */
    public static final String NEW_TOKEN = "new_token";

    /** The variable with an item's 1-based position among the non-blank items. */
    public static final String POSITION = "position";

    /** The variable with the index in an item's input name: 2 for {@code lines[2]}. */
    public static final String INDEX = "index";

    private static final SecureRandom RANDOM = new SecureRandom();

    private final RawFormData formData;
    private final String path;
    private final @Nullable FormValues parent;
    private final Function<String, @Nullable Object> outerLookup;
    private final Map<String, @Nullable Object> localValues = new HashMap<>();
    private final Map<String, List<FormValues>> items = new HashMap<>();

    FormValues(RawFormData formData, Function<String, @Nullable Object> providedValues) {
        this(formData, formData.getPath(), null, providedValues);
    }

    private FormValues(
            RawFormData formData,
            String path,
            @Nullable FormValues parent,
            Function<String, @Nullable Object> outerLookup) {
        this.formData = formData;
        this.path = path;
        this.parent = parent;
        this.outerLookup = outerLookup;
    }

    /** Generates 128 random bits as lowercase hex, because the databases compare strings case-insensitively. */
    public static String generateToken() {
        byte[] bits = new byte[16];
        RANDOM.nextBytes(bits);
        return HexFormat.of().formatHex(bits);
    }

    public @Nullable Object get(String name) {
        if (name.equals(NEW_TOKEN)) {
            return localValues.computeIfAbsent(name, unused -> generateToken());
        }
        return localValues.containsKey(name) ? localValues.get(name) : outerLookup.apply(name);
    }

    public void put(String name, @Nullable Object value) {
        localValues.put(name, value);
    }

    /** Replaces each uploaded file, here and in all items, with the ID that {@code store} returns for it. */
    public void storeFiles(Function<UploadedFile, Long> store) {
        localValues.replaceAll((name, value) -> value instanceof UploadedFile file ? store.apply(file) : value);
        items.values().forEach(namedItems -> namedItems.forEach(item -> item.storeFiles(store)));
    }

    FormValues addItem(String name, RawFormData itemData, String itemPath) {
        FormValues item = new FormValues(itemData, itemPath, this, this::get);
        List<FormValues> namedItems = items.computeIfAbsent(name, unused -> new ArrayList<>());
        namedItems.add(item);
        item.put(POSITION, (long) namedItems.size());
        return item;
    }

    /** Lists the items of the repeat or multi-valued field {@code name}, at any depth, in order. */
    public List<FormValues> listItems(String name) {
        List<FormValues> result = new ArrayList<>();
        items.forEach((key, namedItems) -> {
            if (key.equals(name)) {
                result.addAll(namedItems);
            } else {
                namedItems.forEach(item -> result.addAll(item.listItems(name)));
            }
        });
        return result;
    }

    /** The input name to which an error about this item is attached. */
    public String getPath() {
        return path;
    }

    /** Returns the input name of the nearest field or repeat called {@code name}, or "" for the form itself. */
    public String getInputName(String name) {
        FieldGroup group = formData.getGroup();
        if (group.fields().containsKey(name)
                || group.repeats().stream().anyMatch(repeat -> repeat.name().equals(name))) {
            return formData.getInputName(name);
        }
        return parent == null ? "" : parent.getInputName(name);
    }
}
