package dev.platen.site;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Holds the generation that serves new requests. Arming a generation is one volatile write. */
@Component
public class ArmedGenerationHolder {

    private volatile @Nullable Generation generation;

    /** Returns the armed generation. A request calls this once and uses the result until it completes. */
    public Generation getGeneration() {
        return requireNonNull(generation, "No site is loaded yet");
    }

    public boolean isLoaded() {
        return generation != null;
    }

    public void arm(Generation next) {
        generation = next;
    }
}
