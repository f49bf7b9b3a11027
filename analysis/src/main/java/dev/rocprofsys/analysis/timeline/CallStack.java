package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A sampled stack, and what its innermost frames say about the thread. Equal stacks are one object. */
public final class CallStack {
    /** What a thread was doing, if the sample is of wall time. */
    public enum State {
        RUNNING,
        /** Waiting for another thread or for a request. */
        PARKED,
        LOCKED,
        SLEEPING,
        IO
    }

    public enum Origin {
        NATIVE,
        PLATFORM,
        PROGRAM
    }

    private static final Pattern NATIVE =
            Pattern.compile("^[^.]*$|::|[ \\[@]|^\\.|\\.so(\\.\\d+)*$|\\.(part|isra|constprop)\\.\\d|\\.cold$");
    private static final Pattern PLATFORM = Pattern.compile(
            "(java|javax|jdk|sun|com\\.sun\\.(?!tools)\\w+|scala|kotlinx?|dev\\.rocprofsys\\.(agent|core|api))\\.");
    private static final Pattern SLEEP = Pattern.compile("java\\.lang\\.Thread\\.sleep");
    private static final Pattern PARK =
            Pattern.compile("jdk\\.internal\\.misc\\.Unsafe\\.park|java\\.lang\\.Object\\.wait"
                    + "|sun\\.nio\\.ch\\.(EPoll\\.wait|Net\\.accept)");

    /** No semaphore: one that signals would pass for a hot lock. */
    private static final Pattern LOCK = Pattern.compile(
            "java\\.util\\.concurrent\\.locks\\.\\w+Lock(\\$\\w+)?\\.(lock|tryLock|acquire(Read|Write))");

    private static final Pattern IO =
            Pattern.compile("java\\.io\\.(File(In|Out)putStream|RandomAccessFile)\\.(read|write)"
                    + "|java\\.io\\.FileDescriptor\\.sync|java\\.net\\.Inet\\w+\\.lookup"
                    + "|sun\\.nio\\.ch\\.(Net\\.(poll|connect)|\\w+\\.(p?readv?|p?writev?|force)0)");
    private static final Pattern AGENT = Pattern.compile("java\\.lang\\.Rocprofsys|dev\\.rocprofsys\\.(agent|core)\\.");
    private static final Pattern MONITOR = Pattern.compile("ObjectMonitor::[eE]nter");

    private final List<Frame> frames;
    private final Function<String, Origin> origins;

    /** The index of the innermost Java frame, or -1. */
    private final int java;

    private @Nullable State state;
    private @Nullable Boolean inAgent;

    CallStack(List<Frame> frames, Function<String, Origin> origins) {
        this.origins = origins;
        this.frames = frames;
        int index = frames.size() - 1;
        while (index >= 0 && origins.apply(frames.get(index).function()) == Origin.NATIVE) {
            index--;
        }
        this.java = index;
    }

    /** The outermost first. */
    public List<Frame> frames() {
        return frames;
    }

    /** False for the JVM's own compiler and collector threads. */
    public boolean hasJava() {
        return java >= 0;
    }

    /** The innermost Java frame. Without one, the innermost of all. */
    public Frame method() {
        return frames.get(hasJava() ? java : frames.size() - 1);
    }

    public Frame leaf() {
        return frames.get(frames.size() - 1);
    }

    /** The frames that are not of the JDK, a language's runtime or the agent, with the outermost first. */
    public List<Frame> ownFrames() {
        return frames.stream()
                .filter(frame -> origins.apply(frame.function()) == Origin.PROGRAM)
                .toList();
    }

    /** The innermost of the program's own frames, or else the {@link #method}. */
    public Frame caller() {
        List<Frame> own = ownFrames();
        return own.isEmpty() ? method() : own.get(own.size() - 1);
    }

    public boolean calls(Pattern function) {
        return frames.stream()
                .anyMatch(frame -> function.matcher(frame.function()).lookingAt());
    }

    /** Whether the time is that of tracing, which the program would not spend on its own. */
    public boolean isInAgent() {
        inAgent = inAgent == null ? calls(AGENT) : inAgent;
        return inAgent;
    }

    public State state() {
        state = state == null ? classify() : state;
        return state;
    }

    public static Origin originOf(String function) {
        if (NATIVE.matcher(function).find()) {
            return Origin.NATIVE;
        }
        return PLATFORM.matcher(function).lookingAt() ? Origin.PLATFORM : Origin.PROGRAM;
    }

    private State classify() {
        String method = method().function();
        if (SLEEP.matcher(method).lookingAt()) {
            return State.SLEEPING;
        } else if (IO.matcher(method).lookingAt()) {
            return State.IO;
        } else if (PARK.matcher(method).lookingAt()) {
            return calls(LOCK) ? State.LOCKED : State.PARKED;
        }
        return calls(MONITOR) || waitsInStrippedJvm() ? State.LOCKED : State.RUNNING;
    }

    /** Without the JVM's symbols, a monitor shows only as a wait on a condition, straight below Java code. */
    private boolean waitsInStrippedJvm() {
        List<Frame> below = frames.subList(java + 1, frames.size());
        return below.size() > 1
                && below.get(0).function().equals("libjvm.so")
                && below.get(1).function().contains("pthread_cond_");
    }
}
