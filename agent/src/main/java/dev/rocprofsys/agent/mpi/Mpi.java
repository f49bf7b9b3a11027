package dev.rocprofsys.agent.mpi;

import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.recording.Recording;
import java.lang.invoke.MethodHandle;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the bindings' calls. A JVM may hold many ranks: MPJ Express runs each as a thread with a class loader. */
public final class Mpi {
    private final Recording recording;
    private final Threads threads;
    private final Consumer<Throwable> faults;
    private final Routines routines;
    private final CallSlices slices;
    private final MemoryBudget budget;
    private final Map<ClassLoader, Rank> ranks = new HashMap<>();

    /** A thread's outermost call, which is reused. */
    @SuppressWarnings("ThreadLocalUsage") // A call belongs to this recording.
    private final ThreadLocal<Call> outermost = new ThreadLocal<>();

    public Mpi(Recording recording, Threads threads, Consumer<Throwable> faults) {
        this.recording = recording;
        this.threads = threads;
        this.faults = faults;
        this.routines = new Routines(recording.buffers().names());
        this.slices = new CallSlices(recording.buffers());
        this.budget = recording.buffers().budget().share(8);
    }

    /** Returns what takes the call's outcome, or null if it is no MPI routine, or is inside another. */
    public @Nullable BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object> enter(
            Class<?> owner, String method, @Nullable Object self, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        ThreadState thread = threads.current();
        Call call = thread == null ? null : outermost.get();
        if (call != null && call.isRunning) {
            return null;
        }
        Routine routine = routines.of(owner, method);
        if (routine == null) {
            return null;
        }
        if (call == null || call.rank.binding.loader != owner.getClassLoader()) {
            Rank rank = rankOf(owner.getClassLoader());
            if (thread == null) {
                rank.loseCount();
                return null;
            }
            call = new Call(rank, thread.recorder, slices, faults);
            outermost.set(call);
        }
        call.begin(routine, self, arguments);
        if (routine.kind == Kind.ABORT && call.rank.binding instanceof OpenMpi) {
            // The library ends the process without the JVM's shutdown.
            recording.finish();
        }
        return call;
    }

    /** What is to run in place of the call that {@link #enter} returned, if anything. */
    public static @Nullable MethodHandle standIn(Object call) {
        return ((Call) call).standIn;
    }

    private synchronized Rank rankOf(ClassLoader loader) throws ReflectiveOperationException {
        Rank rank = ranks.get(loader);
        if (rank == null) {
            rank = new Rank(Binding.of(loader), recording, budget);
            ranks.put(loader, rank);
        }
        return rank;
    }
}
