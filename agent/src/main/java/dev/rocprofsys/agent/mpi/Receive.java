package dev.rocprofsys.agent.mpi;

import dev.rocprofsys.core.buffer.Recorder;
import org.jspecify.annotations.Nullable;

/** One receive, from its posting until it is known which message it took. */
final class Receive {
    /** A wildcard, whatever the binding's own number for it. */
    static final int ANY = Integer.MIN_VALUE;

    final Communicator communicator;
    final long elementBytes;

    int source;
    int tag;
    long bytes = Binding.UNKNOWN;
    long arrow = Recorder.NO_ARROW;

    /** The program's request, until the program is done with it. */
    @Nullable
    Object request;

    /** The program's communicator, which the table of them holds only weakly. */
    @Nullable
    Object handle;

    /** Whether a thread is in a call that may complete the request, and so free it under another that peeks. */
    boolean isAwaited;

    boolean isNumbered;

    Receive(Communicator communicator, int source, int tag, long elementBytes) {
        this.communicator = communicator;
        this.source = source;
        this.tag = tag;
        this.elementBytes = elementBytes;
    }

    void learn(int actualSource, int actualTag, long actualBytes) {
        source = actualSource;
        tag = actualTag;
        bytes = actualBytes;
    }

    boolean isWild() {
        return !isVoid() && (source == ANY || tag == ANY);
    }

    /** Whether it takes no message, being cancelled or from {@code MPI_PROC_NULL}. */
    boolean isVoid() {
        return source < 0 && source != ANY;
    }

    boolean accepts(Receive other) {
        return (source == ANY || source == other.source) && (tag == ANY || tag == other.tag);
    }
}
