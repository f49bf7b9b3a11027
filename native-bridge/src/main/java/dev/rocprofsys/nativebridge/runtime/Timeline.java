package dev.rocprofsys.nativebridge.runtime;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a tracer's events go. */
public record Timeline(Recording recording, Supplier<@Nullable Recorder> recorders) {
    /** The calling thread's recorder, or null if it has none. */
    public @Nullable Recorder thread() {
        return recorders.get();
    }

    public Name name(String text) {
        return recording.buffers().names().of(text);
    }

    public Lanes lanes(String track) {
        return new Lanes(recording.buffers(), track);
    }

    public Losses losses() {
        return recording.losses();
    }
}
