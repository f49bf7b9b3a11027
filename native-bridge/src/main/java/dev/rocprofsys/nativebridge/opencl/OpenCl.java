package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns profiling on for each queue, and keeps an event of each command, from which it later reads the times. */
public final class OpenCl extends Tracer {
    private static final long ATTACH_SECONDS = 5;

    final ClOutput output;
    final Name category;
    final CommandQueues queues;
    final EventPoller poller;

    /** By name and descriptor. Each class loader may have a binding of its own. */
    private final ClassValue<Map<String, Optional<BindingMethod>>> methods = new ClassValue<>() {
        @Override
        protected Map<String, Optional<BindingMethod>> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    /** The supplier gives the calling thread's recorder, or null if it has none. */
    public OpenCl(Recording recording, Supplier<@Nullable Recorder> recorders) {
        super("OpenCL", recording, ATTACH_SECONDS);
        this.output = new ClOutput(recording, recorders);
        this.category = output.name(Categories.OPENCL);
        this.queues = new CommandQueues(recording);
        this.poller = new EventPoller(this, recording);
    }

    @Override
    protected void attach() throws NativeException {
        Cl.bind();
        recording.add(new QueueTracks(this, output, poller));
        poller.start();
    }

    /**
     * Runs before a method of JOCL or LWJGL, and may replace its arguments.
     *
     * @return what must be given the method's result or exception, or null if the call is not traced
     */
    public @Nullable BiConsumer<@Nullable Object, @Nullable Throwable> intercept(
            Class<?> owner, String nameAndDescriptor, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        BindingMethod method = isActive() ? methodOf(owner, nameAndDescriptor) : null;
        Recorder thread = method == null ? null : output.thread();
        // A queue that is made during a pause must still be able to time its commands afterwards.
        if (method == null || thread == null || (method.properties < 0 && !thread.records(category))) {
            return null;
        }
        return new InterceptedCall(this, output, method, arguments, thread);
    }

    private @Nullable BindingMethod methodOf(Class<?> owner, String key) throws ReflectiveOperationException {
        Map<String, Optional<BindingMethod>> known = methods.get(owner);
        Optional<BindingMethod> method = known.get(key);
        if (method == null) {
            JavaBinding binding = JavaBinding.of(owner);
            int open = key.indexOf('(');
            ClSignature signature = binding.signatureOf(key.substring(0, open), key.substring(open));
            method = signature == null ? Optional.empty() : Optional.of(new BindingMethod(signature, binding, output));
            known.put(key, method);
        }
        return method.orElse(null);
    }
}
