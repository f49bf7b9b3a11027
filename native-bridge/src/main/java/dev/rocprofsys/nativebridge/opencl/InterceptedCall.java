package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One call, on the application's thread. No handle or pointer is used until the driver has accepted it. */
final class InterceptedCall implements BiConsumer<@Nullable Object, @Nullable Throwable> {
    private static final int REGION_DIMENSIONS = 3;

    private final OpenCl tracer;
    private final ClOutput output;
    private final BindingMethod method;
    private final JavaBinding binding;
    private final @Nullable Object[] arguments;
    private final Recorder thread;
    private final long start;
    private final long arrow;
    private final int slice;

    /** The argument that we put in place of the application's. */
    private @Nullable Object supplied;

    InterceptedCall(OpenCl tracer, ClOutput output, BindingMethod method, @Nullable Object[] arguments, Recorder thread)
            throws ReflectiveOperationException {
        this.tracer = tracer;
        this.output = output;
        this.method = method;
        this.binding = method.binding;
        this.arguments = arguments;
        this.thread = thread;
        replaceArgument();
        arrow = method.event >= 0 ? thread.newArrow() : Recorder.NO_ARROW;
        start = System.nanoTime();
        thread.begin(tracer.category, method.function, start).arrowOut(arrow);
        for (BindingMethod.Parameter scalar : method.scalars) {
            Object value = argument(scalar.index());
            thread.arg(scalar.name(), value instanceof Boolean flag ? (flag ? 1 : 0) : ((Number) value).longValue());
        }
        slice = thread.open();
    }

    @Override
    public void accept(@Nullable Object result, @Nullable Throwable thrown) {
        long end = System.nanoTime();
        try {
            EnqueuedCommand command = null;
            if (thrown == null && result != null && succeeded(result)) {
                if (method.properties >= 0) {
                    tracer.queues.created(binding.handleOf(result));
                } else if (method.event >= 0) {
                    command = enqueued();
                }
            }
            annotate(command, result, thrown);
        } catch (ReflectiveOperationException e) {
            tracer.handle(e);
        } finally {
            thread.end(slice, end);
            if (supplied != null) {
                binding.dispose(supplied);
            }
        }
    }

    private void replaceArgument() throws ReflectiveOperationException {
        if (method.takesPropertyList) {
            supplied = binding.profilingProperties(arguments[method.properties]);
            arguments[method.properties] = supplied;
        } else if (method.properties >= 0) {
            arguments[method.properties] = (Long) argument(method.properties) | Cl.QUEUE_PROFILING_ENABLE;
        } else if (method.event >= 0 && isNullPointer(arguments[method.event])) {
            supplied = binding.newEventHolder(arguments[method.event]);
            arguments[method.event] = supplied;
        }
    }

    private boolean succeeded(Object result) {
        if (method.errorCode < 0) {
            return result.equals(Cl.SUCCESS);
        }
        return !isNullPointer(result) && !(arguments[method.errorCode] instanceof int[] code && code[0] != Cl.SUCCESS);
    }

    private @Nullable EnqueuedCommand enqueued() throws ReflectiveOperationException {
        long event = binding.eventIn(argument(method.event));
        // The application may release its own event at once.
        if (event == 0 || (supplied == null && Cl.clRetainEvent(event) != Cl.SUCCESS)) {
            return null;
        }
        Name name = method.kernel < 0
                ? method.command
                : output.name(Cl.kernelName(binding.handleOf(argument(method.kernel))));
        CommandQueue queue = tracer.queues.of(binding.handleOf(argument(0)));
        EnqueuedCommand command =
                new EnqueuedCommand(queue, event, start, arrow, name, bytes(), method.extents, extents());
        tracer.poller.add(command);
        return command;
    }

    private void annotate(@Nullable EnqueuedCommand command, @Nullable Object result, @Nullable Throwable thrown) {
        thread.amend(slice);
        if (command != null) {
            command.addSizes(thread, output);
            if (method.kernel >= 0) {
                thread.arg(output.name("kernel"), command.name());
            }
        }
        if (thrown != null) {
            thread.arg(output.name("exception"), output.name(thrown.getClass().getName()));
        } else if (result instanceof Integer status) {
            thread.arg(output.name("return"), status.longValue());
        }
        thread.commit();
    }

    private @Nullable String[] extents() throws ReflectiveOperationException {
        @Nullable String[] texts = new String[method.extents.size()];
        int count = method.dimensions < 0 ? REGION_DIMENSIONS : (Integer) argument(method.dimensions);
        for (int i = 0; i < texts.length; i++) {
            int index = method.extents.get(i).index();
            if (!isNullPointer(arguments[index])) {
                StringBuilder text = new StringBuilder();
                for (long size : binding.sizesIn(argument(index), count)) {
                    text.append(text.isEmpty() ? "" : "x").append(size);
                }
                texts[i] = text.toString();
            }
        }
        return texts;
    }

    private long bytes() {
        if (method.size >= 0) {
            return (Long) argument(method.size);
        }
        if (method.data < 0 || !method.extents.isEmpty()) {
            return EnqueuedCommand.NO_SIZE;
        }
        // LWJGL copies the whole of a Java array.
        Object array = argument(method.data);
        int width = array instanceof short[] ? 2 : array instanceof int[] || array instanceof float[] ? 4 : 8;
        return (long) Array.getLength(array) * width;
    }

    private Object argument(int index) {
        return Objects.requireNonNull(arguments[index]);
    }

    private static boolean isNullPointer(@Nullable Object value) {
        return value == null || (value instanceof Long address && address == 0);
    }
}
