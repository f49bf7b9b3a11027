package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.Interceptor;
import dev.rocprofsys.agent.mpi.Mpi;
import dev.rocprofsys.agent.site.Intercept;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.recording.Recording;
import java.lang.invoke.MethodHandle;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Open MPI's Java bindings and MPJ Express, which share a package. The tracer loads with the first call. */
@Intercept({
    "mpi/MPI.",
    "mpi/Comm.",
    "mpi/Intracomm.",
    "mpi/Intercomm.",
    "mpi/CartComm.",
    "mpi/Cartcomm.",
    "mpi/GraphComm.",
    "mpi/Graphcomm.",
    "mpi/Request.",
    "mpi/Prequest.",
    "mpi/Message.",
    "mpi/Win.",
    "mpi/File."
})
public final class MpiProbe extends Interceptor {
    private final Recording recording;
    private final Threads threads;
    private volatile @Nullable Mpi tracer;

    public MpiProbe(Recording recording, Threads threads) {
        this.recording = recording;
        this.threads = threads;
    }

    @Override
    public @Nullable BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object> intercept(
            Class<?> owner, String method, @Nullable Object self, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        Mpi started = tracer;
        return (started != null ? started : startOnce()).enter(owner, method, self, arguments);
    }

    @Override
    public @Nullable MethodHandle standIn(Object call) {
        return Mpi.standIn(call);
    }

    private synchronized Mpi startOnce() {
        Mpi started = tracer;
        if (started == null) {
            started = new Mpi(recording, threads, fault -> failed(this, fault));
            tracer = started;
        }
        return started;
    }
}
