package dev.rocprofsys.agent.method;

import dev.rocprofsys.agent.bridge.MethodHook;
import dev.rocprofsys.agent.name.CodeName;
import dev.rocprofsys.agent.thread.Annotator;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.secrets.Secrets;
import dev.rocprofsys.core.settings.Settings;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Records the calls of traced methods. A token holds the slice's handle and the low bits of its start. */
final class MethodCalls extends MethodHook {
    private static final int SLICE_BITS = 16;
    private static final int MAX_STRING_LENGTH = 256;

    /** Tells a token from 0. */
    private static final long PRESENT = 1 << (SLICE_BITS - 1);

    private static final class Method {
        final String className;
        final String methodName;
        final TinyCalls calls = new TinyCalls();

        // Interned at the first call. A wildcard selects far more methods than ever run.
        @Nullable
        Name name;

        /** Only if the name does not imply it. */
        @Nullable
        Name packageName;

        Method(String className, String methodName) {
            this.className = className;
            this.methodName = methodName;
        }
    }

    private final Recording recording;
    private final Threads threads;
    private final Names names;
    private final Name category;
    private final Name packageKey;
    private final boolean throttles;
    private final long since = System.nanoTime();
    private final Map<String, Integer> ids = new HashMap<>();
    private final Set<String> throttled = ConcurrentHashMap.newKeySet();
    private final Map<String, Name> namesOfOverloads = new ConcurrentHashMap<>();
    private volatile Method[] methods = new Method[64];
    private int callsToJudge = TinyCalls.callsToJudge(0);

    MethodCalls(Recording recording, Threads threads) {
        this.recording = recording;
        this.threads = threads;
        this.names = threads.buffers().names();
        this.category = names.of(Categories.HOST);
        this.packageKey = names.of(Keys.PACKAGE);
        this.throttles = recording.configuration().get(Settings.THROTTLE);
    }

    /** A class that is loaded again, or woven again, gets the ids that it had. */
    synchronized int register(String className, String name, String descriptor) {
        String key = className + "." + name + descriptor;
        Integer known = ids.get(key);
        if (known != null) {
            return known;
        }
        int id = ids.size();
        if (id == MAX_METHODS) {
            throw new IllegalStateException(MAX_METHODS + " methods are selected already");
        }
        Method[] all = id < methods.length ? methods : Arrays.copyOf(methods, 2 * id);
        all[id] = new Method(className, name);
        methods = all;
        ids.put(key, id);
        return id;
    }

    synchronized int registered() {
        return ids.size();
    }

    List<String> throttled() {
        return List.copyOf(new TreeSet<>(throttled));
    }

    @Override
    protected long onEnter(int id) {
        try {
            ThreadState state = threads.buffers().isRecording() ? threads.current() : null;
            if (state == null) {
                return 0;
            }
            Method method = methods[id];
            Name name = method.name != null ? method.name : intern(method);
            long now = System.nanoTime();
            int slice = method.packageName == null
                    ? state.recorder.open(category, name, now)
                    : state.recorder
                            .begin(category, name, now)
                            .arg(packageKey, method.packageName)
                            .open();
            return now << SLICE_BITS | PRESENT | slice;
        } catch (Throwable fault) {
            recording.losses().noteFault("some calls of traced methods", fault);
            return 0;
        }
    }

    @Override
    protected void onValue(long token, int index, @Nullable Object value) {
        try {
            ThreadState state =
                    index == RESULT && isOfEarlierRecording(token, System.nanoTime()) ? null : threads.current();
            if (state != null) {
                Name key = names.of(index == RESULT ? "return" : "arg" + index);
                Object shown = shown(value);
                Annotator.add(state.recorder.amend(sliceOf(token)), key, shown).commit();
            }
        } catch (Throwable fault) {
            recording.losses().noteFault("some calls of traced methods", fault);
        }
    }

    @Override
    protected void onExit(long token, int id, @Nullable Throwable thrown) {
        try {
            long now = System.nanoTime();
            if (isOfEarlierRecording(token, now)) {
                return;
            }
            ThreadState state = threads.current();
            if (state != null) {
                if (thrown != null) {
                    state.recorder
                            .amend(sliceOf(token))
                            .arg(Keys.EXCEPTION, thrown.getClass().getName())
                            .commit();
                }
                state.recorder.end(sliceOf(token), now);
            }
            if (throttles) {
                time(id, age(token, now));
            }
        } catch (Throwable fault) {
            recording.losses().noteFault("some calls of traced methods", fault);
        }
    }

    private void time(int id, long duration) {
        Method method = methods[id];
        if (method.calls.areTinyAfter(duration, callsToJudge)) {
            stopWatching(id, method);
        }
    }

    @OutOfLine
    private void stopWatching(int id, Method method) {
        throttle(id);
        throttled.add(method.className + "." + method.methodName);
        callsToJudge = TinyCalls.callsToJudge(throttled.size());
        recording.markThrottled(Objects.requireNonNull(method.name).text());
    }

    @OutOfLine
    private Name intern(Method method) {
        CodeName code = CodeName.ofMethod(method.className, method.methodName);
        Name name = code.packageName().isEmpty()
                ? names.of(code.simpleName())
                : namesOfOverloads.computeIfAbsent(
                        method.className + "." + method.methodName,
                        key -> names.withArgument(code.simpleName(), packageKey, names.of(code.packageName())));
        method.packageName = name.isInterned() || code.packageName().isEmpty() ? null : names.of(code.packageName());
        method.name = name;
        return name;
    }

    private boolean isOfEarlierRecording(long token, long now) {
        return age(token, now) > now - since;
    }

    private static long age(long token, long now) {
        return ((now << SLICE_BITS) - (token & (-1L << SLICE_BITS))) >>> SLICE_BITS;
    }

    private static int sliceOf(long token) {
        return (int) (token & (PRESENT - 1));
    }

    private static Object shown(@Nullable Object value) {
        if (value instanceof String text && text.length() > MAX_STRING_LENGTH) {
            // Masked first, since the cut could take away what gives a secret away.
            String masked = Secrets.mask(text.substring(0, Math.min(text.length(), Name.MAX_LENGTH)));
            return masked.substring(0, Math.min(masked.length(), MAX_STRING_LENGTH)) + "...";
        }
        if (value != null && value.getClass().isArray()) {
            return value.getClass().getComponentType().getTypeName() + "[" + Array.getLength(value) + "]";
        }
        return Annotator.plain(value);
    }
}
