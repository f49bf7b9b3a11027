package dev.rocprofsys.nativebridge.merge;

import dev.rocprofsys.nativebridge.ring.NativeRecord;
import java.io.IOException;

/** Turns the records of one type into slices. The drain thread makes all these calls. */
public interface RecordReader {
    /** Takes each record in the ring's order, in which a cause comes before its effect on any other thread. */
    void read(NativeRecord record) throws IOException;

    /** Takes a record that {@link #read} has deferred, once the thread's own events have got to its time. */
    default void draw(NativeRecord record, NativeThread thread) throws IOException {}

    /** Says that the ends of what is open will not come: the ring has dropped records, or the recording is over. */
    default void endAll(long time) throws IOException {}

    /** Follows the last {@link #endAll}. */
    default void close() {}
}
