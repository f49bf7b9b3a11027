package dev.rocprofsys.core.buffer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An event as a value. A slice's amendments count as part of its begin, since the drain may join the two. */
record Event(
        Kind kind,
        long time,
        List<Object> fields,
        Map<String, Object> args,
        List<Long> arrowsIn,
        List<Long> arrowsOut) {
    enum Kind {
        BEGIN,
        END,
        INSTANT,
        COUNTER,
        FORK
    }

    /** A fork reads the clock itself, so a test cannot know its time. */
    static final long ANY_TIME = 0;

    static Event of(Kind kind, long time, Object... fields) {
        return new Event(kind, time, List.of(fields), new HashMap<>(), new ArrayList<>(), new ArrayList<>());
    }

    void include(Event amendment) {
        args.putAll(amendment.args);
        arrowsIn.addAll(amendment.arrowsIn);
        arrowsOut.addAll(amendment.arrowsOut);
    }
}
