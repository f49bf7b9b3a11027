package dev.rocprofsys.core.event;

import java.io.Closeable;
import java.io.IOException;
import java.util.Map;

/** Where a recording goes. Only the drain thread calls it.  */
public interface Sink extends Closeable {
    /** Makes the sink on the drain thread, so that the program does not wait for its classes to load. */
    interface Factory {
        Sink open() throws IOException;
    }

    static Sink none() {
        return new NoSink();
    }

    TrackSink open(Track track);

    /** Samples arrive a second or so late, and in order of time only within one thread and kind. */
    default void sample(StackSample sample) throws IOException {}

    /** Takes all facts about the recording, each as JSON. The drain calls this on every pass. */
    default void describe(Map<String, String> facts) throws IOException {}

    /** Makes what has arrived so far survive a kill. */
    void flush() throws IOException;
}
