package dev.platen.render.body;

import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;

/** The part of {@code platen.bodies.disk} that no {@link BodyBuffer} uses. */
@Component
public final class BodyDiskQuota {

    private final AtomicLong freeBytes;

    BodyDiskQuota(BodyProperties properties) {
        this.freeBytes = new AtomicLong(properties.disk().toBytes());
    }

    public AtomicLong getFreeBytes() {
        return freeBytes;
    }
}
