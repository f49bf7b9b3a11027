package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Steps that follow one another whatever else happens: a thread, or a task that any of a pool's workers could have run.
 * A task's strand goes on until its worker takes the next one, and so carries the tasks that were not recorded.
 */
public final class Strand {
    private final Track track;
    private final int slice;
    final int first;
    int limit;
    /** The step at which its task or thread ends. */
    int done;

    long timer;
    boolean keepsSchedule;

    @Nullable
    WorkerPool pool;
    /** The strand that started this one. */
    @Nullable
    Strand parent;

    Strand(Track track, int slice, int first) {
        this.track = track;
        this.slice = slice;
        this.first = first;
        this.done = first;
    }

    public Track track() {
        return track;
    }

    /** Its task, its thread's life, or the like. The JVM's own threads have none. */
    public int slice() {
        return slice;
    }

    /** Whether it only takes CPU time away from the program, as the JIT compiler does. */
    public boolean isBackground() {
        return slice == Slices.NONE;
    }

    public int first() {
        return first;
    }

    public int limit() {
        return limit;
    }

    public IntStream steps() {
        return IntStream.range(first, limit);
    }

    /** How long after its cause it was due. With no cause or on a schedule, that counts from the start of the run. */
    public long timer() {
        return timer;
    }

    /** Whether it is a run of a task with a fixed rate, which is due at its time however soon the run before it ends. */
    public boolean keepsSchedule() {
        return keepsSchedule;
    }

    /** The pool whose worker it needs. */
    public @Nullable WorkerPool pool() {
        return pool;
    }
}
