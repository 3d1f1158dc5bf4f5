package dev.platen.memory;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;
import org.jspecify.annotations.Nullable;

/**
 * Detects GC thrashing: a full collection that leaves less than 12.5% of the heap free and takes longer than the
 * application ran before it. Otherwise the JVM pauses for dozens of such collections before it clears soft references.
 */
final class ThrashingDetector implements NotificationListener {

    private final Runnable onThrashing;
    private final List<String> heapPoolNames = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .map(MemoryPoolMXBean::getName)
            .toList();

    /** Confined to the JVM's notification thread. */
    private long previousEndMillis;

    private ThrashingDetector(Runnable onThrashing) {
        this.onThrashing = onThrashing;
    }

    static void install(Runnable onThrashing) {
        ThrashingDetector detector = new ThrashingDetector(onThrashing);
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            if (collector instanceof NotificationEmitter emitter) {
                emitter.addNotificationListener(detector, null, null);
            }
        }
    }

    @Override
    public void handleNotification(Notification notification, @Nullable Object handback) {
        GarbageCollectionNotificationInfo info =
                GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
        if (!info.getGcAction().equals("end of major GC")) {
            return;
        }
        GcInfo collection = info.getGcInfo();
        long usedBytes = collection.getMemoryUsageAfterGc().entrySet().stream()
                .filter(pool -> heapPoolNames.contains(pool.getKey()))
                .mapToLong(pool -> pool.getValue().getUsed())
                .sum();
        long runMillis = collection.getStartTime() - previousEndMillis;
        previousEndMillis = collection.getEndTime();
        if (usedBytes > HeapBudget.MAX_HEAP_BYTES / 8 * 7 && collection.getDuration() > runMillis) {
            onThrashing.run();
        }
    }
}
