package dev.rocprofsys.agent.thread;

import dev.rocprofsys.core.buffer.Recorder;
import java.util.ArrayList;
import java.util.List;

/** Matches one thread's {@code popRegion} calls to its {@code pushRegion} calls, by name. */
public abstract class PushedRegions {
    /** Stands for a region that was not recorded. */
    public static final long NONE = 0;

    /** A program that pushes and never pops must not fill the heap. */
    private static final int MAX_PUSHED = 512;

    private static final class Pushed {
        String name = "";
        long region;

        /** Pushes of the same name inside this one that were not recorded. Their pops must not end this region. */
        int unrecorded;
    }

    private final List<Pushed> stack = new ArrayList<>();
    private int size;

    /** For regions that are slices. */
    static PushedRegions on(Recorder recorder) {
        return new PushedRegions() {
            @Override
            protected boolean isOpen(long slice) {
                return recorder.isOpen((int) slice);
            }

            @Override
            protected void end(long slice) {
                recorder.end((int) slice);
            }
        };
    }

    /** False once the region has ended with one around it. */
    protected abstract boolean isOpen(long region);

    protected abstract void end(long region);

    /** Call it before beginning the region, which may get the handle of one that has ended with its parent. */
    public final void forgetEnded() {
        while (size > 0 && !isOpen(stack.get(size - 1).region)) {
            size--;
        }
    }

    public final void push(String name, long region) {
        if (region == NONE) {
            int outer = innermost(name);
            if (outer >= 0) {
                stack.get(outer).unrecorded++;
            }
            return;
        }
        if (size == MAX_PUSHED) {
            forget(0);
        } else if (size == stack.size()) {
            stack.add(new Pushed());
        }
        Pushed pushed = stack.get(size++);
        pushed.name = name;
        pushed.region = region;
        pushed.unrecorded = 0;
    }

    public final void pop(String name) {
        forgetEnded();
        int index = innermost(name);
        if (index >= 0 && stack.get(index).unrecorded > 0) {
            stack.get(index).unrecorded--;
        } else if (index >= 0) {
            end(stack.get(index).region);
            forget(index);
            forgetEnded();
        }
    }

    /** The entry moves behind the others, to be used again. */
    private void forget(int index) {
        size--;
        stack.add(size, stack.remove(index));
    }

    private int innermost(String name) {
        int index = size - 1;
        while (index >= 0 && !stack.get(index).name.equals(name)) {
            index--;
        }
        return index;
    }
}
