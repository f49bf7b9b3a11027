package dev.rocprofsys.agent.operation;

import dev.rocprofsys.core.buffer.Recorder;
import org.jspecify.annotations.Nullable;

/** One request, from its arrival to its answer. One thread at a time works on it. */
final class Exchange {
    /** When the request joined the server's queue. */
    final long arrival;
    /** When a thread took it up. */
    final long start;

    // The slice of the thread that took the request up, while that is open.
    @Nullable
    Recorder recorder;

    int slice = Recorder.NO_SLICE;
    /** The arrow to that slice. A request that the throttle has left out has none. */
    long arrow = Recorder.NO_ARROW;

    /** Whether the call that took the request up is still in progress. */
    boolean beingServed = true;

    // What is known so far of a request whose answer comes in a call of its own.
    String method = "";
    String target = "";

    @Nullable
    String route;

    int status;

    /** The next request on the same connection. */
    @Nullable
    Exchange pipelined;

    Exchange(long arrival, long start) {
        this.arrival = arrival;
        this.start = start;
    }
}
