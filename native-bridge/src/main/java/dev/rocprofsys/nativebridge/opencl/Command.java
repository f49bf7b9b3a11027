package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.nativebridge.runtime.Timeline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Work that has been enqueued.
 *
 * @param event holds a reference, which the collector releases
 * @param calledAt when the call that enqueued it began, on our clock
 */
@SuppressWarnings("ArrayRecordComponent") // Commands are never compared.
record Command(
        Queue queue,
        long event,
        long calledAt,
        long arrow,
        Name name,
        long bytes,
        List<TracedMethod.Parameter> extentNames,
        @Nullable String[] extents) {
    static final long NO_SIZE = -1;

    void addSizes(Recorder recorder, Timeline timeline) {
        if (bytes != NO_SIZE) {
            recorder.arg(timeline.name("size"), bytes);
        }
        for (int i = 0; i < extents.length; i++) {
            String extent = extents[i];
            if (extent != null) {
                recorder.arg(extentNames.get(i).name(), extent);
            }
        }
    }
}
