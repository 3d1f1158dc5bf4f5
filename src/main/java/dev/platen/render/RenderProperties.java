package dev.platen.render;

import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.StartupException;
import dev.platen.memory.HeapBudget;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;
import org.springframework.util.unit.DataSize;

/** The settings of rendering, under {@code platen}. */
@ConfigurationProperties("platen")
public record RenderProperties(
        @DefaultValue Renderers renderers,
        @DefaultValue Render render,
        @DefaultValue Pages pageCache) {

    /**
     * The size of the renderer pool.
     *
     * @param min the number of renderers created at startup; by default one per core
     * @param max the upper limit; by default two per core, so that one slow page does not block others
     * @param maxWait how long a request waits for a renderer before it gets 503
     */
    public record Renderers(
            @Nullable Integer min,
            @Nullable Integer max,

            @Name("wait") @DefaultValue("5s") Duration maxWait) {

        private static final int CORES = Runtime.getRuntime().availableProcessors();

        public Renderers {
            requireInRange(max == null || max >= 1, "platen.renderers.max", max, "at least 1");
            requireInRange(min == null || min >= 0, "platen.renderers.min", min, "at least 0");
            requireInRange(
                    min == null || max == null || min <= max,
                    "platen.renderers.min",
                    min,
                    "at most platen.renderers.max");
            requireInRange(!maxWait.isNegative(), "platen.renderers.wait", maxWait, "0 or more");
        }

        public int getEffectiveMin() {
            return min == null ? Math.min(CORES, getEffectiveMax()) : min;
        }

        public int getEffectiveMax() {
            return max == null ? Math.max(2 * CORES, requireNonNullElse(min, 0)) : max;
        }
    }

    /** The timeout of one render. */
    public record Render(@DefaultValue("10s") Duration timeout) {

        public Render {
            requireInRange(timeout.toMillis() > 0, "platen.render.timeout", timeout, "more than 0");
        }
    }

    /** The maximum size of the page cache; 0 disables it. */
    public record Pages(@Nullable DataSize size) {

        public Pages {
            requireInRange(size == null || !size.isNegative(), "platen.page-cache.size", size, "0 or more");
        }

        /** Any client can fill the cache, so the default size is a fixed share of {@code heapBytes}. */
        public long computeSizeBytes(long heapBytes) {
            return size == null ? HeapBudget.PAGE_CACHE.getBytes(heapBytes) : size.toBytes();
        }
    }

    static void requireInRange(boolean valid, String property, @Nullable Object value, String rule) {
        if (!valid) {
            throw new StartupException(property + " is " + value + ".", "Make it " + rule + ".");
        }
    }
}
