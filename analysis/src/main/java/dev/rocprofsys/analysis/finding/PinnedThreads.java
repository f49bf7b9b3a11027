package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.WorkerPool;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Waits;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.stream.Stream;

/** Virtual threads hold on to their carriers while they block. The change lets them block without one. */
final class PinnedThreads {
    private PinnedThreads() {}

    static Stream<Suspect> suspects(Run run) {
        Tally<WaitSite> sites = run.waits().at(WaitSite::pinned);
        if (!Findings.matters(run, sites.total())) {
            return Stream.empty();
        }
        WorkerPool carriers = run.graph().carriers();
        Tally<CallStack> stacks = Waits.stacksOf(sites);
        return Stream.of(new Suspect(
                Change.unlimiting(carriers),
                () -> new Finding(
                        Finding.Kind.PINNED_VIRTUAL_THREADS,
                        "Virtual threads block while they are pinned to their carriers",
                        Units.count(run.waits().count(WaitSite::pinned), "wait") + " held the "
                                + Units.count(carriers.threads(), "carrier") + " for " + Units.time(sites.total())
                                + ", "
                                + Words.blocking(sites) + Words.in(run, stacks) + ".",
                        run.places().of(stacks),
                        "One of these frames is synchronized or native. Use a ReentrantLock there, or JDK 24 or later, where monitors do not pin.",
                        Extent.of(run.steps(), run.stepsAt(WaitSite::pinned)))));
    }
}
