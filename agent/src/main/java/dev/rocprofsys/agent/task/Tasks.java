package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.throttle.Throttles;
import dev.rocprofsys.agent.wait.Wakers;
import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.recording.Recording;

/** The parts that follow work between threads, wired together for the probes. */
public final class Tasks {
    public final Submissions submissions;
    public final Runs runs;
    public final Completions completions;
    public final ParallelRegions regions;

    public Tasks(Recording recording, WorkingThreads threads, TaskKinds kinds, Throttles throttles, Wakers wakers) {
        MemoryBudget budget = recording.buffers().budget().share(4);
        HandOffs handOffs = new HandOffs(budget, recording.losses());
        Pools pools = new Pools(recording.buffers().names(), handOffs, budget);
        this.submissions = new Submissions(threads, kinds, pools, handOffs);
        this.runs = new Runs(threads, kinds, pools, handOffs, submissions, throttles.ticker);
        this.completions = new Completions(threads, kinds, handOffs, wakers, throttles);
        this.regions = new ParallelRegions(threads, kinds, handOffs, throttles);
        recording.add(handOffs);
        recording.add(pools);
        recording.add(regions);
    }
}
