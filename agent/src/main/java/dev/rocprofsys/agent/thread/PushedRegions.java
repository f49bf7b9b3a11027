package dev.rocprofsys.agent.thread;

import dev.rocprofsys.core.buffer.Recorder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Matches one thread's {@code popRegion} calls to its {@code pushRegion} calls, by name. */
public final class PushedRegions {
    private static final class Pushed {
        String name = "";
        int slice;

        /** Pushes of the same name inside this one that were not recorded. Their pops must not end this slice. */
        int unrecorded;
    }

    private final Recorder recorder;
    private final List<Pushed> stack = new ArrayList<>();
    private int size;

    PushedRegions(Recorder recorder) {
        this.recorder = recorder;
    }

    /** Call it before beginning the slice, which may get the handle of one that has ended with its parent. */
    public void forgetEnded() {
        while (size > 0 && !recorder.isOpen(stack.get(size - 1).slice)) {
            size--;
        }
    }

    public void push(String name, int slice) {
        if (slice == Recorder.NO_SLICE) {
            Pushed outer = innermost(name);
            if (outer != null) {
                outer.unrecorded++;
            }
            return;
        }
        if (size == stack.size()) {
            stack.add(new Pushed());
        }
        Pushed pushed = stack.get(size++);
        pushed.name = name;
        pushed.slice = slice;
        pushed.unrecorded = 0;
    }

    public void pop(String name) {
        forgetEnded();
        Pushed pushed = innermost(name);
        if (pushed != null && pushed.unrecorded > 0) {
            pushed.unrecorded--;
        } else if (pushed != null) {
            recorder.end(pushed.slice);
            forgetEnded();
        }
    }

    private @Nullable Pushed innermost(String name) {
        for (int i = size - 1; i >= 0; i--) {
            if (stack.get(i).name.equals(name)) {
                return stack.get(i);
            }
        }
        return null;
    }
}
