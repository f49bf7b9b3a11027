package dev.rocprofsys.core.event;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Takes the events of one track. Times strictly increase, slices nest, and all are ended before {@link #close}. */
public interface TrackSink {
    void begin(long time, Name category, Name name, @Nullable Details details) throws IOException;

    /** A slice with nothing inside it, as most are. */
    default void leaf(long begin, long end, Name category, Name name, @Nullable Details details) throws IOException {
        begin(begin, category, name, details);
        end(end);
    }

    /** Adds to an open slice, where depth 0 is the outermost. Arrows leave at the slice's end. */
    void amend(int depth, Details details);

    /** Starts an arrow in the middle of an open slice. */
    void fork(long time, int depth, long arrow) throws IOException;

    void end(long time) throws IOException;

    /** Tells the thread's CPU time at the begin or end that follows. It comes only if a profile asks for it. */
    default void cpuTime(long nanos) {}

    void instant(long time, Name category, Name name, @Nullable Details details) throws IOException;

    /** Sets a counter of the whole process. The unit may be empty. */
    void counter(long time, Name name, Name unit, double value) throws IOException;

    void renamed() throws IOException;

    void close();
}
