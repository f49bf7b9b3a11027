package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Work that has been enqueued.
 *
 * @param event holds a reference, which the poller releases
 * @param calledAt when the call that enqueued it began, on our clock
 */
@SuppressWarnings("ArrayRecordComponent") // Commands are never compared.
record EnqueuedCommand(
        CommandQueue queue,
        long event,
        long calledAt,
        long arrow,
        Name name,
        long bytes,
        List<BindingMethod.Parameter> extentNames,
        @Nullable String[] extents) {
    static final long NO_SIZE = -1;

    Details sizes(ClOutput output) {
        Details details = new Details();
        if (bytes != NO_SIZE) {
            details.put(output.name("size"), bytes);
        }
        for (int i = 0; i < extents.length; i++) {
            String extent = extents[i];
            if (extent != null) {
                details.put(extentNames.get(i).name(), Name.uninterned(extent));
            }
        }
        return details;
    }

    /** The same for the call's slice, with nothing allocated on the application's thread. */
    void addSizes(Recorder recorder, ClOutput output) {
        if (bytes != NO_SIZE) {
            recorder.arg(output.name("size"), bytes);
        }
        for (int i = 0; i < extents.length; i++) {
            String extent = extents[i];
            if (extent != null) {
                recorder.arg(extentNames.get(i).name(), extent);
            }
        }
    }
}
