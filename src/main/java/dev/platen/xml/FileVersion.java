package dev.platen.xml;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One state of a file.
 *
 * @param stamp differs whenever the bytes may differ
 * @param lineage equal for all versions of a path until the file is deleted; null where deletions are not tracked
 */
public record FileVersion(long size, Object stamp, @Nullable Object lineage) {

    public FileVersion(long size, Object stamp) {
        this(size, stamp, null);
    }

    /** Whether both are versions of one file, rather than of a deleted file and a new file with the same path. */
    public boolean hasSameLineage(@Nullable FileVersion other) {
        return other != null && Objects.equals(lineage, other.lineage);
    }
}
