package dev.rocprofsys.nativebridge.runtime;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.nativebridge.Jna;
import dev.rocprofsys.nativebridge.NativeException;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Follows one native runtime. Whatever goes wrong switches it off with one message. */
public abstract class Tracer {
    protected final Recording recording;
    private final String feature;
    private final long attachSeconds;
    private volatile boolean active;

    /** The {@code feature} completes "Not recording ...". */
    protected Tracer(String feature, Recording recording, long attachSeconds) {
        this.feature = feature;
        this.recording = recording;
        this.attachSeconds = attachSeconds;
    }

    /** Returns once the runtime's next call is sure to be seen, or tracing it has been given up. */
    public final void start() {
        Attaching attaching = new Attaching();
        active = true;
        attaching.start();
        if (!attaching.endsWithin(TimeUnit.SECONDS.toMillis(attachSeconds))) {
            disable("its library did not answer within " + attachSeconds + " s");
        }
    }

    /** Loads the library and hooks into it, on a thread that is left behind if it hangs. */
    protected abstract void attach() throws NativeException;

    public final boolean isActive() {
        return active;
    }

    public final void disable(String reason) {
        active = false;
        recording.losses().disable(feature, reason);
    }

    /** Takes what the tracer's code threw. A full heap or stack costs one event, and anything else ends the tracing. */
    public final void handle(Throwable fault) {
        if (recording.losses().noteFault(feature, fault)) {
            active = false;
        }
    }

    /** Notes in the metadata which file a function came from. */
    protected final void describe(String key, String version, long function) {
        recording.describe(key, Map.of("library", Libc.libraryAt(function), "version", version));
    }

    private final class Attaching extends AgentThread {
        Attaching() {
            super(feature);
        }

        @Override
        public void run() {
            try {
                Jna.start();
                attach();
            } catch (NativeException e) {
                disable(String.valueOf(e.getMessage()));
            } catch (RuntimeException | Error e) {
                disable(e.toString());
            }
        }
    }
}
