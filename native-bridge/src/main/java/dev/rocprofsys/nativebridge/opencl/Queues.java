package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.nativebridge.runtime.Timeline;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Command queues by handle. A driver reuses the handles of released queues, so each creation starts afresh. */
final class Queues {
    private final Timeline timeline;
    private final Map<Long, Queue> byHandle = new ConcurrentHashMap<>();
    private final Map<String, String> drivers = new ConcurrentHashMap<>();
    private final AtomicInteger count = new AtomicInteger();

    Queues(Timeline timeline) {
        this.timeline = timeline;
    }

    Queue created(long handle) {
        String device = Cl.deviceText(handle, Cl.DEVICE_NAME);
        if (drivers.put(device, Cl.deviceText(handle, Cl.DRIVER_VERSION)) == null) {
            timeline.recording().describe("opencl", Map.of("drivers", drivers));
        }
        Queue queue = new Queue(timeline, "OpenCL Queue " + count.getAndIncrement() + " (" + device + ")");
        byHandle.put(handle, queue);
        return queue;
    }

    /** Native code may have made the queue. */
    Queue of(long handle) {
        Queue queue = byHandle.get(handle);
        return queue != null ? queue : created(handle);
    }
}
