package dev.platen.ids;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;

/**
 * The settings {@code platen.ids.*}.
 *
 * @param blockSize the minimum block size of a class that is created on first use
 * @param maxWait how long a caller waits when no ID is available
 */
@ConfigurationProperties("platen.ids")
public record IdProperties(
        @DefaultValue("100") int blockSize,
        @Name("wait") @DefaultValue("5s") Duration maxWait) {

    public IdProperties {
        if (blockSize < 1 || blockSize > IdAllocator.MAX_BLOCK_SIZE) {
            throw new IllegalArgumentException(
                    "platen.ids.block-size must be from 1 to " + IdAllocator.MAX_BLOCK_SIZE + ", not " + blockSize);
        }
        if (maxWait.isNegative() || maxWait.isZero()) {
            throw new IllegalArgumentException("platen.ids.wait must be more than 0, not " + maxWait.toMillis() + "ms");
        }
    }
}
