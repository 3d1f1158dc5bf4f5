package dev.platen.ids;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.ToLongFunction;

/** The meters {@code platen.ids.*}, tagged by ID class. The limit on classes bounds the tag's cardinality. */
record IdMeters(MeterRegistry registry) {

    void registerMeters(String name, IdAllocator allocator) {
        Gauge.builder("platen.ids.remaining", () -> allocator.toDescriptor().remaining())
                .description("Reserved IDs that are available")
                .tag("class", name)
                .register(registry);
        Gauge.builder("platen.ids.block.size", () -> getBlockSize(allocator.toDescriptor()))
                .description("Size of the current block")
                .tag("class", name)
                .register(registry);
        registerCounter("platen.ids.refills", "Blocks reserved", name, allocator, IdClassDescriptor::refills);
        registerCounter(
                "platen.ids.waits",
                "Times that a caller waited for a block",
                name,
                allocator,
                IdClassDescriptor::waits);
        registerCounter(
                "platen.ids.timeouts",
                "Waits for a block that timed out",
                name,
                allocator,
                IdClassDescriptor::timeouts);
    }

    private void registerCounter(
            String meterName,
            String description,
            String name,
            IdAllocator allocator,
            ToLongFunction<IdClassDescriptor> metric) {
        FunctionCounter.builder(meterName, allocator, source -> metric.applyAsLong(source.toDescriptor()))
                .description(description)
                .tag("class", name)
                .register(registry);
    }

    private static long getBlockSize(IdClassDescriptor descriptor) {
        return descriptor.block() == null ? 0 : descriptor.block().size();
    }
}
