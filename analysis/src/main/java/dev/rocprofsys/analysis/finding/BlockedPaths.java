package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.Portion;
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
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The critical path sleeps, does I/O or waits for a peer, one call after another. The change makes those calls at once. */
final class BlockedPaths {
    /** Calls that already overlap are a fault only if this many are still in a row. */
    private static final int LONG_ROW = 10;

    private static final double OVERLAPPING = 1.5;

    /** One call of the program's, whatever its peer and whoever called that. */
    private record Key(WaitKind kind, List<String> callers) {
        static Key of(WaitSite site) {
            List<Frame> own = site.stack() == null ? List.of() : site.stack().ownFrames();
            return new Key(
                    site.kind(),
                    own.subList(Math.max(0, own.size() - 2), own.size()).stream()
                            .map(Frame::function)
                            .toList());
        }
    }

    private BlockedPaths() {}

    static Stream<Suspect> suspects(Run run) {
        Tally<WaitSite> onPath = new Tally<>();
        run.path().visit((step, portion, nanos) -> {
            if (portion.state() == State.BLOCKED && portion.site() != null) {
                onPath.add(portion.site(), nanos);
            }
        });
        Map<Key, Tally<WaitSite>> calls = new LinkedHashMap<>();
        onPath.ranked()
                .forEach(site -> calls.computeIfAbsent(Key.of(site), key -> new Tally<>())
                        .add(site, onPath.get(site)));
        // Many calls that are each too short may matter together.
        return Stream.concat(
                        calls.values().stream(),
                        Stream.of(onPath)
                                .filter(all ->
                                        calls.values().stream().noneMatch(one -> one.total() > onPath.total() / 2)))
                .filter(sites -> Findings.matters(run, sites.total()))
                .flatMap(sites -> suspect(run, sites));
    }

    private static Stream<Suspect> suspect(Run run, Tally<WaitSite> onPath) {
        Set<Key> keys = onPath.keys().stream().map(Key::of).collect(Collectors.toSet());
        Tally<WaitSite> sites = run.waits().at(site -> keys.contains(Key.of(site)));
        double atOnce = Math.max(1, sites.total() / (double) onPath.total());
        long count = run.waits().count(sites::has);
        double inARow = count / atOnce;
        if (atOnce >= OVERLAPPING && inARow < LONG_ROW) {
            return Stream.empty();
        }
        double share = inARow < LONG_ROW ? 0 : 1 / inARow;
        Change change = new Change() {
            @Override
            public double delay(int step, Portion portion) {
                return portion.state() == State.BLOCKED && portion.isAt(sites::has) ? share : 1;
            }
        };
        return Stream.of(new Suspect(change, () -> describe(run, onPath, sites, count, atOnce)));
    }

    private static Finding describe(Run run, Tally<WaitSite> onPath, Tally<WaitSite> sites, long count, double atOnce) {
        WaitSite main = onPath.ranked().get(0);
        Tally<CallStack> stacks = Waits.stacksOf(onPath);
        Extent extent = Extent.of(run.steps(), run.stepsAt(sites::has));
        String what = main.isSleep()
                ? "sleeps"
                : main.kind().isForOutsideWorld() ? "waits for I/O" : "waits for a peer's answers";
        String advice = main.isSleep()
                ? run.places().usersCode().callsALibraryAt(main)
                        ? "A library sleeps there, as a rate limiter or a retry does. If that is meant, nothing is wrong. If not, change its settings."
                        : "Wait for the event itself, or do other work meanwhile."
                : atOnce >= OVERLAPPING
                        ? "Only " + Math.round(atOnce)
                                + " run at once. Raise whatever limits them, or make fewer and larger requests."
                        : "Make fewer and larger requests, make several at once, or do other work meanwhile.";
        return new Finding(
                Finding.Kind.BLOCKED_PATH,
                "The critical path " + what + Words.in(run, stacks),
                "It spent " + Units.time(onPath.total()) + " " + Words.blocking(onPath) + ", on "
                        + Words.threads(extent.threads())
                        + "."
                        + (run.timeline().hasAllWaits()
                                ? " The " + Units.count(count, "call") + " took "
                                        + Units.time(sites.total() / Math.max(1, count)) + " on average."
                                : "")
                        + Places.parts(stacks),
                run.places().of(stacks),
                advice,
                extent);
    }
}
