package dev.platen.testing;

import static java.util.stream.Collectors.joining;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Base class of the seeded random text generators. */
public abstract class RandomText {

    protected final Random random;

    protected RandomText(long seed) {
        random = new Random(seed);
    }

    protected final String repeatRandomly(int count, Supplier<String> part) {
        return Stream.generate(part).limit(count).collect(joining());
    }

    protected final String pickRandom(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
