package dev.platen.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeapBudgetTest {

    @ParameterizedTest
    @ValueSource(longs = {64, 256, 1024, 65_536})
    void sharesTotalAtMost75PercentOfHeap(long heapMegabytes) {
        long heapBytes = heapMegabytes << 20;

        long assignedBytes = Stream.of(HeapBudget.values())
                .mapToLong(budget -> budget.getBytes(heapBytes))
                .sum();

        assertThat(assignedBytes).isBetween(heapBytes / 2, heapBytes / 4 * 3);
    }
}
