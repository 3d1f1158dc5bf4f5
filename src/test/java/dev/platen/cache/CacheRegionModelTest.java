package dev.platen.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Model-based test: compares a region with a sequential model over random operation sequences. */
class CacheRegionModelTest {

    /** One key, from its insertion to its removal. */
    private static final class ModelEntry {
        final String key;
        String value;
        boolean failed;
        boolean loading = true;
        boolean readAgain;
        long readAt;
        long nextLoadAt;

        ModelEntry(String key, long now) {
            this.key = key;
            this.readAt = now;
        }
    }

    private static final class Model {
        final Map<String, ModelEntry> entries = new HashMap<>();
        final List<ModelEntry> loads = new ArrayList<>();
        long now;
        int loadCount;

        String read(String key) {
            ModelEntry entry = entries.get(key);
            if (entry == null) {
                entries.put(key, new ModelEntry(key, now));
                loads.add(entries.get(key));
                return "pending";
            }
            entry.readAt = now;
            entry.readAgain = true;
            return entry.value != null ? entry.value : entry.failed ? "down" : "pending";
        }

        void advanceTime(long millis) {
            now += millis;
            entries.values()
                    .removeIf(entry -> now - entry.readAt >= CacheFixture.IDLE.toMillis()
                            || (isDue(entry) && !entry.readAgain && !entry.key.equals(CacheFixture.DEFAULT_KEY)));
            entries.values().stream().filter(this::isDue).forEach(entry -> {
                entry.loading = true;
                loads.add(entry);
            });
        }

        private boolean isDue(ModelEntry entry) {
            return !entry.loading && now >= entry.nextLoadAt;
        }

        void finishLoads(String data, boolean unavailable) {
            for (ModelEntry entry : loads) {
                // A first load runs even after removal, because readers may be waiting; a reload does not.
                loadCount += entry.value == null || entry.equals(entries.get(entry.key)) ? 1 : 0;
                entry.loading = false;
                entry.failed = unavailable;
                entry.readAgain &= unavailable && entry.value != null;
                entry.value = unavailable ? entry.value : data;
                entry.nextLoadAt = now + (unavailable ? CacheFixture.RETRY : CacheFixture.TTL).toMillis();
            }
            loads.clear();
        }
    }

    @Property(tries = 200, seed = "7")
    void regionMatchesModel(@ForAll long seed) {
        Random random = new Random(seed);
        CacheFixture fixture = new CacheFixture();
        CacheFixture.Origin origin = new CacheFixture.Origin();
        CacheRegion<String, CacheFixture.Text> region = fixture.createRegion(CacheFixture.DEFAULT_POLICY, origin);
        Model model = new Model();
        List<String> keys = List.of(CacheFixture.DEFAULT_KEY, "a", "b", "c");
        for (int step = 0; step < 200; step++) {
            switch (random.nextInt(16)) {
                case 0 -> origin.data = "data" + step;
                case 1 -> origin.unavailable = random.nextInt(3) == 0;
                case 2 -> {
                    region.clear(RemovalReason.REMOVED);
                    model.entries.clear();
                }
                case 3, 4, 5, 6 -> {
                    fixture.runLoads();
                    model.finishLoads(origin.data, origin.unavailable);
                }
                case 7, 8, 9, 10 -> {
                    long millis = List.of(1L, 4_999L, 5_000L, 55_000L, 60_000L, 480_000L)
                            .get(random.nextInt(6));
                    fixture.advanceTime(Duration.ofMillis(millis));
                    model.advanceTime(millis);
                }
                default -> {
                    String key = keys.get(random.nextInt(keys.size()));
                    assertThat(CacheFixture.getCompletedValue(region.read(key)))
                            .as("step %d", step)
                            .isEqualTo(model.read(key));
                }
            }
            assertThat(keys.stream().filter(region::containsKey).collect(Collectors.toSet()))
                    .isEqualTo(model.entries.keySet());
            assertThat(fixture.queuedLoads.size()).isEqualTo(model.loads.size());
            assertThat(origin.loadCount.get()).isEqualTo(model.loadCount);
        }
    }
}
