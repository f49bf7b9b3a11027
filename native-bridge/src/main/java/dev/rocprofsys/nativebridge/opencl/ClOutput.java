package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.recording.Recording;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where the calls of OpenCL are recorded. */
record ClOutput(Recording recording, Supplier<@Nullable Recorder> recorders) {
    /** The calling thread's recorder, or null if it has none. */
    @Nullable
    Recorder thread() {
        return recorders.get();
    }

    Name name(String text) {
        return recording.buffers().names().of(text);
    }

    Losses losses() {
        return recording.losses();
    }
}
