package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.mpi.Mpi;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.agent.weave.Probe;
import dev.rocprofsys.core.Recording;
import java.lang.invoke.MethodHandle;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Open MPI's Java bindings and MPJ Express, which share a package. The tracer loads with the first call. */
public final class MpiProbe extends Probe {
    private static final String CLASSES =
            "MPI Comm Intracomm Intercomm CartComm Cartcomm GraphComm Graphcomm Request Prequest Message Win File";

    private final Recording recording;
    private final Threads threads;
    private volatile @Nullable Mpi tracer;

    public MpiProbe(Recording recording, Threads threads) {
        super("MPI calls", recording.losses());
        this.recording = recording;
        this.threads = threads;
        Calling hook = new Calling();
        for (String name : CLASSES.split(" ", -1)) {
            everyCall("mpi/" + name, hook);
        }
    }

    private synchronized Mpi startOnce() {
        Mpi started = tracer;
        if (started == null) {
            started = new Mpi(recording, threads, this::handle);
            tracer = started;
        }
        return started;
    }

    private final class Calling extends ProbeHook {
        @Override
        public long enter(Object unused, Object alsoUnused) {
            return 0;
        }

        @Override
        public @Nullable BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object> call(
                Class<?> owner, String method, @Nullable Object self, @Nullable Object[] arguments)
                throws ReflectiveOperationException {
            Mpi started = tracer;
            return (started != null ? started : startOnce()).enter(owner, method, self, arguments);
        }

        @Override
        public @Nullable MethodHandle standIn(Object call) {
            return Mpi.standIn(call);
        }
    }
}
