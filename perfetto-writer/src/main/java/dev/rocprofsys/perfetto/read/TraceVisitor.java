package dev.rocprofsys.perfetto.read;

import java.util.List;

/** Takes what a trace holds, in the file's order, which is not always that of time. Times are nanoseconds. */
public interface TraceVisitor {
    /** A track's description, which may be repeated. An id or a number that it lacks is 0. */
    record Descriptor(long uuid, long parentUuid, Kind kind, String name, long pid, long tid, String unit) {
        public enum Kind {
            PROCESS,
            THREAD,
            COUNTER,
            OTHER
        }
    }

    /** One call on a stack. The line is 0 if unknown. */
    record Frame(String function, int line) {}

    /** Its stack has the outermost frame first. */
    record Sample(String source, long time, long pid, long tid, List<Frame> stack, long weight) {}

    void track(Descriptor track);

    void event(TrackEvent event);

    void sample(Sample sample);

    /** Takes one of a process's {@link dev.rocprofsys.core.output.Facts}. A later value replaces an earlier one. */
    default void fact(long processUuid, String key, String json) {}

    /** Called once at the end, if the trace also has data of kinds that we do not read, such as ftrace events. */
    default void foreignData() {}
}
