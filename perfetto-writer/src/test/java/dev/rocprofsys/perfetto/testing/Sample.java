package dev.rocprofsys.perfetto.testing;

import java.util.List;

/** A stack sample, with its outermost frame first. */
public record Sample(String source, long time, Track thread, List<Frame> stack, long weight) {
    public record Frame(String name, int line) {}

    /** Whether the name of any frame ends like this. */
    public boolean isIn(String method) {
        return stack.stream().anyMatch(frame -> frame.name().endsWith(method));
    }

    public Frame leaf() {
        return stack.get(stack.size() - 1);
    }
}
