package dev.rocprofsys.nativebridge.runtime;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.Source;
import dev.rocprofsys.nativebridge.Jna;
import dev.rocprofsys.nativebridge.NativeException;
import java.util.concurrent.TimeUnit;

/** Follows one native runtime. Whatever goes wrong switches it off with one message. */
public abstract class Tracer implements Source {
    private static final long ATTACH_SECONDS = 5;

    protected final Timeline timeline;
    private final String feature;
    private volatile boolean active;

    /** The {@code feature} completes "Not recording ...". */
    protected Tracer(String feature, Timeline timeline) {
        this.feature = feature;
        this.timeline = timeline;
    }

    /** Returns once the runtime's next call is sure to be seen, or tracing it has been given up. */
    public final void start() {
        timeline.recording().add(this);
        Attaching attaching = new Attaching();
        attaching.start();
        if (!attaching.endsWithin(TimeUnit.SECONDS.toMillis(ATTACH_SECONDS))) {
            disable("its library did not answer within " + ATTACH_SECONDS + " s");
        } else {
            active = attaching.succeeded;
        }
    }

    /** Loads the library and hooks into it, on a thread that is left behind if it hangs. */
    protected abstract void attach() throws NativeException;

    /** Makes the runtime stop calling us, which it would go on doing after the JVM has gone. Must not block. */
    public void detach() {}

    @Override
    public void windDown() {
        detach();
    }

    public final boolean isActive() {
        return active;
    }

    public final void disable(String reason) {
        active = false;
        timeline.losses().disable(feature, reason);
    }

    /** Takes what a callback threw, which must not reach the native caller. */
    public final void handle(Throwable fault) {
        if (fault instanceof VirtualMachineError) {
            timeline.losses().drop(Losses.Cause.EXHAUSTED, 1);
        } else {
            disable(fault.toString());
        }
    }

    private final class Attaching extends AgentThread {
        private volatile boolean succeeded;

        Attaching() {
            super(feature);
        }

        @Override
        public void run() {
            try {
                Jna.start();
                attach();
                succeeded = true;
            } catch (NativeException e) {
                disable(String.valueOf(e.getMessage()));
            } catch (RuntimeException | Error e) {
                disable(e.toString());
            }
        }
    }
}
