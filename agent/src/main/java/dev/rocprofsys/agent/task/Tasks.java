package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.settings.Settings;

/** The parts that follow work between threads, wired together for the probes. */
public final class Tasks {
    /** Whether the program ran before the recording began. */
    public final boolean attached;

    public final Threads threads;
    public final Submissions submissions;
    public final Runs runs;
    public final Waits waits;
    public final Completions completions;
    public final ParallelRegions regions;
    public final VirtualThreadStarts virtualThreads;

    public Tasks(Recording recording, Threads threads, boolean attached) {
        WeakTables tables = new WeakTables(recording.buffers().budget());
        TaskKinds kinds = new TaskKinds(
                recording.buffers().names(), tables, recording.configuration().get(Settings.THROTTLE));
        WeakTable<HandOff> dependencies = tables.create(12, 16);
        this.attached = attached;
        this.threads = threads;
        this.submissions = new Submissions(threads, kinds, tables);
        this.runs = new Runs(threads, kinds, submissions, dependencies);
        this.waits = new Waits(threads, kinds, tables);
        this.completions = new Completions(threads, kinds, waits, dependencies);
        this.regions = new ParallelRegions(threads, kinds, submissions.handOffs);
        this.virtualThreads = new VirtualThreadStarts(submissions.handOffs, recording.losses());
        recording.add(tables);
        recording.add(regions.tiny);
        recording.add(new ThrottleReport(recording, kinds));
    }

    public Losses losses() {
        return threads.buffers().losses();
    }
}
