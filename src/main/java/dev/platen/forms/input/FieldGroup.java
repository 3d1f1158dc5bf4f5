package dev.platen.forms.input;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a form, or of each item of a repeat.
 *
 * @param min the minimum item count
 * @param max the maximum item count
 * @param message the site's message key for an item count out of range
 */
public record FieldGroup(
        String name,
        Map<String, FieldDefinition> fields,
        List<FieldGroup> repeats,
        int min,
        int max,
        @Nullable String message) {

    /** Returns the sum of the size limits of all files that one item can have. */
    public long computeMaxFileBytes() {
        long byteCount = 0;
        for (FieldDefinition field : fields.values()) {
            FileConstraints file = field.file();
            byteCount += file == null ? 0 : file.maxSize().toBytes() * (field.multiple() ? FormBody.MAX_FILE_COUNT : 1);
        }
        for (FieldGroup repeat : repeats) {
            byteCount += repeat.computeMaxFileBytes() * Math.min(repeat.max(), FormBody.MAX_FILE_COUNT);
        }
        return byteCount;
    }
}
