package dev.platen.cluster;

import java.security.SecureRandom;

/** Identifies this process among all nodes, including its own earlier runs. */
record NodeId(String value) {

    static NodeId random() {
        return new NodeId(Long.toUnsignedString(new SecureRandom().nextLong(), Character.MAX_RADIX));
    }

    boolean matches(String other) {
        return value.equals(other);
    }
}
