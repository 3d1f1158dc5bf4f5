package dev.platen.refresh;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** A node's state relative to the cluster's latest refresh. The constants are stored by name. */
public enum NodeState {
    /** The node has no pending refresh. */
    CURRENT,
    /** The node has not processed the refresh yet. */
    FOLLOWING,
    /** The digest of the node's files differs from that of the refresh. */
    DIFFERS,
    /** The digest matches, but the node rejected the refresh. */
    REFUSED,
    /** The node's heartbeat has timed out. */
    SILENT;

    @JsonValue
    String getId() {
        return name().toLowerCase(Locale.ROOT);
    }
}
