package dev.rocprofsys.core.event;

import java.util.ArrayList;
import java.util.List;

/** What an event carries besides its name and time. */
public final class Details {
    private static final int MAX_ARGUMENTS = 64;

    /** The value is a {@link Long}, {@link Double}, {@link Boolean} or {@link Name}. */
    public record Argument(Name key, Object value) {}

    private final List<Argument> arguments = new ArrayList<>(2);
    private final List<Long> arrowsIn = new ArrayList<>();
    private final List<Long> arrowsOut = new ArrayList<>();
    private boolean forks;
    private boolean profileOnly;

    /** Sets an argument, unless there are too many already. */
    public Details put(Name key, Object value) {
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i).key().text().equals(key.text())) {
                arguments.set(i, new Argument(key, value));
                return this;
            }
        }
        if (arguments.size() < MAX_ARGUMENTS) {
            arguments.add(new Argument(key, value));
        }
        return this;
    }

    public Details putAll(Details other) {
        for (Argument argument : other.arguments) {
            put(argument.key(), argument.value());
        }
        arrowsIn.addAll(other.arrowsIn);
        arrowsOut.addAll(other.arrowsOut);
        return this;
    }

    public List<Argument> arguments() {
        return arguments;
    }

    public List<Long> arrowsIn() {
        return arrowsIn;
    }

    public List<Long> arrowsOut() {
        return arrowsOut;
    }

    /** Whether {@link TrackSink#fork} may follow for the slice that this begins. */
    public boolean forks() {
        return forks;
    }

    /** Whether the trace gets the slice that this begins from another recorder. */
    public boolean isProfileOnly() {
        return profileOnly;
    }

    public void keepFromTrace() {
        profileOnly = true;
    }

    public void expectForks() {
        forks = true;
    }
}
