package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A stack of a sample or a wait. Equal stacks are one object. */
public final class CallStack {
    /** Stands for all the frames of the agent's hooks. */
    public static final Frame TRACING = new Frame("(rocprof-sys)", 0);

    /** The one frame of such a sample. */
    public static final String UNSAMPLED = "(unsampled)";

    public enum Origin {
        NATIVE,
        PLATFORM,
        PROGRAM
    }

    private static final Pattern NATIVE =
            Pattern.compile("^[^.]*$|::|[ \\[@]|^\\.|\\.so(\\.\\d+)*$|\\.(part|isra|constprop)\\.\\d|\\.cold$");
    private static final Pattern PLATFORM = Pattern.compile(
            "(java|javax|jdk|sun|com\\.sun\\.(?!tools)\\w+|scala|kotlinx?|dev\\.rocprofsys\\.(agent|core|api))\\.");
    private static final Pattern TOP_PACKAGES = Pattern.compile("^([a-z_][a-z0-9_]{0,2}\\.)?([a-z_][a-z0-9_]*\\.)?");
    private static final Pattern SPIN = Pattern.compile("java\\.lang\\.Thread\\.(yield|onSpinWait)");

    private final List<Frame> frames;
    private final Function<String, Origin> origins;
    /** The index of the innermost Java frame, or -1. */
    private final int java;

    private final boolean spinning;

    CallStack(List<Frame> frames, Function<String, Origin> origins) {
        this.origins = origins;
        this.frames = frames;
        int index = frames.size() - 1;
        while (index >= 0 && origins.apply(frames.get(index).function()) == Origin.NATIVE) {
            index--;
        }
        this.java = index;
        this.spinning = SPIN.matcher(method().function()).lookingAt();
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

    /** The native frames that the innermost Java frame has called. */
    public List<Frame> nativeFrames() {
        return frames.subList(java + 1, frames.size());
    }

    /** The frames that are not of the JDK, a language's runtime or the agent, with the outermost first. */
    public List<Frame> ownFrames() {
        return frames.stream()
                .filter(frame -> origins.apply(frame.function()) == Origin.PROGRAM)
                .toList();
    }

    /** The innermost of the program's own frames, or else the {@link #method}. */
    public Frame caller() {
        int depth = callerDepth();
        return depth < 0 ? method() : frames.get(depth);
    }

    /** The frames that the {@link #caller} has called, or all if none is the program's. */
    public List<Frame> belowCaller() {
        return frames.subList(callerDepth() + 1, frames.size());
    }

    public boolean calls(Pattern function) {
        return frames.stream()
                .anyMatch(frame -> function.matcher(frame.function()).lookingAt());
    }

    /** Whether the time is that of tracing, which the program would not spend on its own. */
    public boolean isInAgent() {
        return leaf().equals(TRACING);
    }

    /** Whether the sample stands for CPU time whose stacks the sampler missed. */
    public boolean isUnsampled() {
        return leaf().function().equals(UNSAMPLED);
    }

    /** Whether the thread uses its core only to wait. */
    public boolean isSpinning() {
        return spinning;
    }

    /** The start of the function's package, which tells vendors apart: one part, or two if the first is like {@code com}. */
    public static String topPackages(String function) {
        Matcher top = TOP_PACKAGES.matcher(function);
        return top.lookingAt() ? top.group() : "";
    }

    public static Origin originOf(String function) {
        if (function.equals(TRACING.function())) {
            return Origin.PLATFORM;
        } else if (NATIVE.matcher(function).find()) {
            return Origin.NATIVE;
        }
        return PLATFORM.matcher(function).lookingAt() ? Origin.PLATFORM : Origin.PROGRAM;
    }

    private int callerDepth() {
        int depth = java;
        while (depth >= 0 && origins.apply(frames.get(depth).function()) != Origin.PROGRAM) {
            depth--;
        }
        return depth;
    }
}
