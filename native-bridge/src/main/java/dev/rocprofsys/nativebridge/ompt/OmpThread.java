package dev.rocprofsys.nativebridge.ompt;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.nativebridge.runtime.Libc;
import dev.rocprofsys.nativebridge.runtime.Timeline;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The constructs that one thread is inside of. An end is matched by name, since code from GCC leaves some out. */
final class OmpThread {
    private static final String PARALLEL = "ompt_parallel";
    private static final String TASK = "ompt_implicit_task";
    private static final int CACHED_FUNCTIONS = 61;

    private static final class Frame {
        String name = "";
        int slice;

        @Nullable
        Team team;
    }

    private final Timeline timeline;
    private final Name category;
    private final @Nullable Recorder recorder;
    private final List<Frame> frames = new ArrayList<>();
    private final long[] codes = new long[CACHED_FUNCTIONS];
    private final @Nullable Name[] functions = new Name[CACHED_FUNCTIONS];
    private int depth;

    /** A worker that nobody will dismiss must begin no slice. */
    private boolean stray;

    OmpThread(Timeline timeline) {
        this.timeline = timeline;
        this.category = timeline.name(Categories.OMPT);
        this.recorder = timeline.thread();
    }

    void beginParallel(Team team, int parallelism, long code) {
        Frame frame = push(PARALLEL);
        frame.team = team;
        if (recorder != null) {
            Name function = functionAt(code);
            begin(recorder, PARALLEL)
                    .arg(timeline.name("parallelism"), parallelism)
                    .arg(timeline.name("function"), function);
            team.prepare(parallelism, recorder);
            frame.slice = recorder.open();
        }
    }

    void endParallel() {
        int index = innermost(PARALLEL);
        if (index >= 0) {
            popTo(index, System.nanoTime());
        }
    }

    void beginTask(@Nullable Team team, int teamSize, int index) {
        if (index != 0) {
            stray = team == null || !team.enrol(index, this);
        }
        if (stray) {
            timeline.losses().drop(Losses.Cause.MEMORY, 1);
        } else if (team != null) {
            Frame frame = push(TASK);
            if (recorder != null) {
                frame.slice = begin(recorder, TASK)
                        .arg(timeline.name("team_size"), teamSize)
                        .arg(timeline.name("thread_num"), index)
                        .arrowIn(team.arrowTo(index))
                        .open();
            }
        }
    }

    /** By now every worker has reached the closing barrier, and none has been lent to another team. */
    void endPrimaryTask() {
        int region = innermost(PARALLEL);
        Team team = region < 0 ? null : frames.get(region).team;
        if (team != null) {
            long now = System.nanoTime();
            team.dismiss(now);
            popTo(region + 1, now);
        }
    }

    void leaveTeam(long time) {
        popTo(0, time);
    }

    void beginWork(String name, long count) {
        if (!name.equals("ompt_work_taskloop")) {
            endUnreportedSingle();
        }
        if (recorder != null && !stray) {
            push(name).slice =
                    begin(recorder, name).arg(timeline.name("count"), count).open();
        }
    }

    void beginSync(String name) {
        if (name.startsWith("ompt_sync_region_barrier")) {
            endUnreportedSingle();
        }
        if (recorder != null && !stray) {
            push(name).slice = begin(recorder, name).open();
        }
    }

    void end(String name) {
        int index = innermost(name);
        if (index > innermost(TASK)) {
            popTo(index, System.nanoTime());
        }
    }

    /** A single construct can hold neither a barrier nor more work-sharing, so either proves that it is over. */
    private void endUnreportedSingle() {
        end("ompt_work_single_executor");
    }

    private Recorder begin(Recorder thread, String name) {
        return thread.begin(category, timeline.name(name));
    }

    private Frame push(String name) {
        if (depth == frames.size()) {
            frames.add(new Frame());
        }
        Frame frame = frames.get(depth++);
        frame.name = name;
        frame.slice = Recorder.NO_SLICE;
        return frame;
    }

    private void popTo(int newDepth, long time) {
        while (depth > newDepth) {
            Frame frame = frames.get(--depth);
            if (recorder != null) {
                recorder.end(frame.slice, time);
            }
            if (frame.team != null) {
                frame.team.release();
                frame.team = null;
            }
        }
    }

    private int innermost(String name) {
        int index = depth - 1;
        while (index >= 0 && !frames.get(index).name.equals(name)) {
            index--;
        }
        return index;
    }

    private Name functionAt(long code) {
        int slot = Math.floorMod(code, CACHED_FUNCTIONS);
        Name function = functions[slot];
        if (function == null || codes[slot] != code) {
            function = timeline.name(Libc.symbolAt(code));
            functions[slot] = function;
            codes[slot] = code;
        }
        return function;
    }
}
