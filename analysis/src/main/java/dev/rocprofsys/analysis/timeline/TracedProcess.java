package dev.rocprofsys.analysis.timeline;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One traced process. Two may have the same pid. */
public final class TracedProcess {
    final long pid;
    /** The JSON of each of its facts. Traces of the first release and of other tools have none. */
    final Map<String, String> facts = new HashMap<>();

    final Map<Long, Track> threads = new HashMap<>();

    /** By the number of the virtual thread that was last on each. */
    final Map<Long, Lane> lanes = new HashMap<>();

    String name = "";
    long lastTime = Long.MIN_VALUE;

    TracedProcess(long pid) {
        this.pid = pid;
    }

    /** The JSON of one of the recording's facts, if it has that. */
    public @Nullable String fact(String key) {
        return facts.get(key);
    }

    public long pid() {
        return pid;
    }

    public String name() {
        return name.isEmpty() ? "process " + pid : name;
    }

    /** The latest platform thread of that number. */
    public @Nullable Track thread(long tid) {
        return threads.get(tid);
    }

    /** As {@link #thread}, or else the track of a virtual thread, unless another has followed it there. */
    public @Nullable Track threadOrLane(long tid) {
        Lane lane = lanes.get(tid);
        return lane != null ? lane.track : thread(tid);
    }

    boolean isProgram(String sliceName) {
        return name.startsWith(sliceName)
                && (name.length() == sliceName.length() || name.startsWith(" rank ", sliceName.length()));
    }
}
