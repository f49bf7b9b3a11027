package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.core.recording.Recording;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Command queues by handle. A driver reuses the handles of released queues, so each creation starts afresh. */
final class CommandQueues {
    private final Recording recording;
    private final Map<Long, CommandQueue> byHandle = new ConcurrentHashMap<>();
    private final Map<String, String> drivers = new ConcurrentHashMap<>();
    private final AtomicInteger count = new AtomicInteger();

    CommandQueues(Recording recording) {
        this.recording = recording;
    }

    CommandQueue created(long handle) {
        String device = Cl.deviceText(handle, Cl.DEVICE_NAME);
        if (drivers.put(device, Cl.deviceText(handle, Cl.DRIVER_VERSION)) == null) {
            recording.describe("opencl", Map.of("drivers", drivers));
        }
        CommandQueue queue = new CommandQueue("OpenCL Queue " + count.getAndIncrement() + " (" + device + ")");
        byHandle.put(handle, queue);
        return queue;
    }

    /** Native code may have made the queue. */
    CommandQueue of(long handle) {
        CommandQueue queue = byHandle.get(handle);
        return queue != null ? queue : created(handle);
    }
}
