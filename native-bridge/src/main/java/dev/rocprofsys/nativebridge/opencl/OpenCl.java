package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.runtime.Timeline;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Turns profiling on for each queue, and keeps an event of each command, from which it later reads the times. */
public final class OpenCl extends Tracer {
    /** A driver that hangs may hold up the JVM's exit this long. */
    private static final long LAST_PASS_MILLIS = 500;

    final Name category;
    final Queues queues;
    final Collector collector;

    /** By name and descriptor. Each class loader may have a binding of its own. */
    private final ClassValue<Map<String, Optional<TracedMethod>>> methods = new ClassValue<>() {
        @Override
        protected Map<String, Optional<TracedMethod>> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    public OpenCl(Timeline timeline) {
        super("OpenCL", timeline);
        this.category = timeline.name(Categories.OPENCL);
        this.queues = new Queues(timeline);
        this.collector = new Collector(this, timeline);
    }

    @Override
    protected void attach() throws NativeException {
        Cl.bind();
        collector.start();
    }

    /**
     * Runs before a method of JOCL or LWJGL, and may replace its arguments.
     *
     * @return what must be given the method's result or exception, or null if the call is not traced
     */
    public @Nullable BiConsumer<@Nullable Object, @Nullable Throwable> intercept(
            Class<?> owner, String nameAndDescriptor, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        TracedMethod method = isActive() ? methodOf(owner, nameAndDescriptor) : null;
        Recorder thread = method == null ? null : timeline.thread();
        // A queue that is made during a pause must still be able to time its commands afterwards.
        if (method == null || thread == null || (method.properties < 0 && !thread.records(category))) {
            return null;
        }
        return new Call(this, timeline, method, arguments, thread);
    }

    @Override
    public void windDown() {
        if (!collector.finishWithin(LAST_PASS_MILLIS)) {
            disable("its driver did not answer within " + LAST_PASS_MILLIS + " ms at exit");
        }
    }

    private @Nullable TracedMethod methodOf(Class<?> owner, String key) throws ReflectiveOperationException {
        Map<String, Optional<TracedMethod>> known = methods.get(owner);
        Optional<TracedMethod> method = known.get(key);
        if (method == null) {
            Binding binding = Binding.of(owner);
            int open = key.indexOf('(');
            Signature signature = binding.signatureOf(key.substring(0, open), key.substring(open));
            method = signature == null ? Optional.empty() : Optional.of(new TracedMethod(signature, binding, timeline));
            known.put(key, method);
        }
        return method.orElse(null);
    }
}
