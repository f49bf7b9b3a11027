package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.measure.Conduct;
import dev.rocprofsys.analysis.measure.Places;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.Label;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One thread computes while the others are idle. The change shares that work among all cores. */
final class SerialPhases {
    private static final Label SEVERAL = new Label(Role.CODE, "", "");
    /** A stretch of work with no name is a phase of its own if parallel work parts it this long from the next. */
    private static final double LEAST_PARTING = 0.02;

    /** A phase is named for its outermost slice, or else is one of the run's serial stretches. */
    private record Key(Label label, int stretch) {}

    private SerialPhases() {}

    static Stream<Suspect> suspects(Run run) {
        Steps steps = run.steps();
        // A rank that waits for another keeps its core.
        Intervals serial = run.activity()
                .lonely()
                .minus(run.timeline().intervalsOf(run.slices().with(Role.MPI_CALL)));
        Intervals stretches =
                serial.closingGaps((long) (LEAST_PARTING * run.timeline().wall()));
        Map<Key, Longs> phases = new LinkedHashMap<>();
        Tally<Key> nanos = new Tally<>();
        run.steps(step -> steps.nanos(step, State.RUNNING) > 0 && serial.contains(steps.middle(step)))
                .filter(step -> run.estimator().isSaturated() || run.path().nanosIn(step) > 0)
                .forEach(step -> {
                    Label label = phaseOf(run.slices(), run.slices().at(steps.track(step), steps.middle(step)));
                    Key key = new Key(label, isBare(label) ? stretches.indexOf(steps.middle(step)) : 0);
                    phases.computeIfAbsent(key, unused -> new Longs()).add(step);
                    nanos.add(key, steps.nanos(step, State.RUNNING) + steps.nanos(step, State.READY));
                });
        // Many phases that are each too short may matter together.
        double gainShare = 1 - 1.0 / run.cpu().cores();
        Map<Key, BitSet> large = new LinkedHashMap<>();
        for (Key key : nanos.ranked()) {
            boolean alone = Findings.matters(run, (long) (gainShare * nanos.get(key)));
            BitSet members = large.computeIfAbsent(alone ? key : new Key(SEVERAL, 0), unused -> new BitSet());
            phases.getOrDefault(key, new Longs()).stream().forEach(step -> members.set((int) step));
        }
        return large.entrySet().stream().flatMap(phase -> suspect(run, phase.getKey().label, phase.getValue()));
    }

    private static Stream<Suspect> suspect(Run run, Label label, BitSet phase) {
        Conduct conduct = run.conduct(phase.stream());
        // With neither a name nor samples it may be the loading of classes, and there is no place to point at.
        if (isBare(label) && conduct.running().total() < conduct.nanos(State.RUNNING) / 3) {
            return Stream.empty();
        }
        int cores = run.cpu().cores();
        return Stream.of(new Suspect(Change.sharing(step -> phase.get(step) ? cores : 1), () -> {
            List<String> place = run.places().of(conduct.running());
            String threads = conduct.threads().size() == 1 ? Words.threads(conduct.threads()) : "one thread at a time";
            return new Finding(
                            Finding.Kind.SERIAL_PHASE,
                            subject(run, label, conduct) + " leaves cores idle",
                            "It ran alone for " + Units.time(conduct.nanos(State.RUNNING, State.READY)) + " on "
                                    + threads + ", with " + Units.count(cores, "core") + " at hand."
                                    + Places.parts(conduct.running()),
                            isBare(label) ? place : Words.placeOr(place, label),
                            "Do less of it, split it into tasks, or overlap it with other work. The gain assumes every free core.",
                            Extent.of(run.steps(), phase.stream()))
                    .confirmedBy(run.places().usersMethod(conduct.running()));
        }));
    }

    private static Label phaseOf(Slices slices, int slice) {
        int phase = slice;
        while (phase != Slices.NONE && !slices.isOutermost(phase) && !slices.is(slices.parent(phase), Role.PROGRAM)) {
            phase = slices.parent(phase);
        }
        return phase == Slices.NONE ? SEVERAL : slices.label(phase);
    }

    private static boolean isBare(Label label) {
        return label.role() == Role.PROGRAM || label.role() == Role.LIFE || label.equals(SEVERAL);
    }

    private static String subject(Run run, Label label, Conduct conduct) {
        if (label.equals(SEVERAL)) {
            return "A series of short serial phases";
        }
        return isBare(label)
                ? "A serial phase" + Words.in(run, conduct.running())
                : "The serial phase " + Words.quoted(label.name());
    }
}
