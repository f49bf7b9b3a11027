package dev.rocprofsys.core.recording;

import dev.rocprofsys.core.event.Sink;
import java.io.IOException;

/** Something that produces events, and needs the drain thread's time or a word before the recording ends. */
public interface Source {
    /** Called on the drain thread before each pass. */
    default void poll() {}

    /** Called on the finalizer's thread, even if the drain has failed. Unlike the others, it may wait briefly. */
    default void windDown() {}

    /** Called on the drain thread before the last pass. */
    default void stop() {}

    /** Called on the drain thread in each pass, for what does not go through the buffers. */
    default void deliver(Sink sink) throws IOException {}
}
