package dev.rocprofsys.agent.weave;

import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.core.Losses;
import java.util.function.Predicate;

/** A listener to one class of events. A fault in it switches that listener off, and no other. */
public final class Probe implements Predicate<Throwable> {
    final Hook listener;
    private final String feature;
    private final Losses losses;

    /** The {@code feature} completes "Not recording ...". */
    public Probe(String feature, Hook listener, Losses losses) {
        this.feature = feature;
        this.listener = listener;
        this.losses = losses;
    }

    /** Tells whether the listener may go on after this fault. */
    @Override
    public boolean test(Throwable fault) {
        return !losses.noteFault(feature, fault);
    }

    void disable(String reason) {
        listener.listening = false;
        losses.disable(feature, reason);
    }

    /** One probe serves several libraries, and goes on for the others. */
    void leaveOut(String type, String reason) {
        losses.disable(feature + " in " + type.replace('/', '.'), reason);
    }

    void noteLateStart(String type) {
        losses.disable("the first " + feature, "another agent changes " + type + "; later runs are prepared for that");
    }
}
