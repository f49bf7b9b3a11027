package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.measure.Places;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Waits;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.WaitKind;
import java.util.stream.Stream;

/**
 * Threads queue for permits, connections or the like. What tells that from a pipeline is that their own peers end the
 * waits, one at a time. The change removes the waits, as if there were enough for all.
 */
final class LimitedResources {
    private record Key(String call, String caller) {
        static Key of(WaitSite site) {
            return new Key(site.call(), site.caller().function());
        }
    }

    private final Run run;
    private final Tally<WaitSite> sites;
    private final Givers givers;

    private LimitedResources(Run run, Tally<WaitSite> sites) {
        this.run = run;
        this.sites = sites;
        this.givers = new Givers(run, sites);
    }

    static Stream<Suspect> suspects(Run run) {
        Tally<WaitSite> all = run.waits().at(site -> isAtAQueue(run, site));
        Tally<Key> keys = new Tally<>();
        all.keys().forEach(site -> keys.add(Key.of(site), all.get(site)));
        return keys.ranked().stream()
                .filter(key -> Findings.matters(run, keys.get(key)))
                .map(key -> new LimitedResources(
                        run,
                        run.waits().at(site -> all.has(site) && Key.of(site).equals(key))))
                .filter(resource -> resource.givers.arePeers())
                .map(resource -> new Suspect(Change.withoutWaitsAt(resource.sites::has), resource::describe));
    }

    /** Whether the wait is for an item, a permit or a free place. */
    static boolean isAtAQueue(Run run, WaitSite site) {
        return switch (site.kind()) {
            case SEMAPHORE, CONDITION, PARK, NOTIFICATION -> !run.graph().isForCompletion(site);
            default -> false;
        };
    }

    private Finding describe() {
        WaitSite main = sites.ranked().get(0);
        Tally<CallStack> stacks = Places.downToTheCall(Waits.stacksOf(sites));
        Extent extent = Extent.of(run.steps(), run.stepsAt(sites::has));
        Holders holders = new Holders(run, sites::has, givers::of);
        double span = Math.max(1, extent.to() - extent.from());
        long atOnce = Math.max(
                1, Math.round(holders.conduct().nanos(State.RUNNING, State.READY, State.BLOCKED, State.PAUSED) / span));
        String what =
                main.kind() == WaitKind.SEMAPHORE ? "the permits of a Semaphore" : "a resource that their peers hold";
        return new Finding(
                Finding.Kind.LIMITED_RESOURCE,
                "Threads queue for " + what,
                "On average " + Units.rounded(sites.total() / span) + " threads waited at " + main.call()
                        + Words.in(run, stacks) + (holders.hasGaps() ? "." : ", while about " + atOnce + " held it.")
                        + holders.sentence(),
                run.places().of(stacks),
                (holders.conduct().mostlyBlocks()
                                ? "Give it back before that blocking call if you can, or raise the limit."
                                : "Raise the limit, or hold it for less time.")
                        + " More threads would gain nothing.",
                extent);
    }
}
