package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Observed;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.path.Segment;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Label;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The critical path runs on one thread while all others are idle. A phase is named for its outermost slice. */
final class SerialPhases {
    private static final CallStack.State[] BLOCKED = {CallStack.State.SLEEPING, CallStack.State.IO};
    private static final Label SEVERAL = new Label(Role.CODE, "", "");

    private static final class Phase {
        final Observed observed = new Observed();
        final Tally<Track> threads = new Tally<>();
    }

    private final Findings findings;
    private final Run run;
    private final Intervals serial;

    /** The cores that the compiler has meanwhile are not free for the taking. */
    private final double compiling;

    private SerialPhases(Findings findings) {
        this.findings = findings;
        this.run = findings.run;
        this.serial = findings.stillOpen(run.activity().serial().minus(findings.stakes.idle()));
        this.compiling = run.cpu().compiling(serial);
    }

    static void find(Findings findings) {
        SerialPhases phases = new SerialPhases(findings);
        if (findings.matters(phases.serial.total())) {
            Set<Label> reported = phases.judge(label -> label);
            // Many phases that are each too short may matter together.
            phases.judge(label -> reported.contains(label) ? null : SEVERAL);
        }
    }

    private Set<Label> judge(Function<Label, @Nullable Label> grouping) {
        Map<Label, Phase> phases = new LinkedHashMap<>();
        run.route().forEach(segment -> {
            long nanos = segment.kind() == Segment.Kind.CODE ? serial.overlap(segment.from(), segment.to()) : 0;
            Label label = nanos == 0 ? null : grouping.apply(phaseOf(segment.slice()));
            if (label != null) {
                phases.computeIfAbsent(label, unused -> new Phase()).threads.add(segment.track(), nanos);
            }
        });
        run.path()
                .legs()
                .forEach((track, legs) -> Observed.distribute(track, run.blocking(), time -> {
                    int slice = legs.contains(time) && serial.contains(time)
                            ? run.slices().at(track, time)
                            : Slices.NONE;
                    Phase phase = slice == Slices.NONE ? null : phases.get(grouping.apply(phaseOf(slice)));
                    return phase == null ? null : phase.observed;
                }));
        Set<Label> reported = new HashSet<>();
        phases.forEach((label, phase) -> {
            boolean computes = judgeComputing(label, phase);
            boolean blocks = judgeBlocking(label, phase);
            if (computes || blocks) {
                reported.add(label);
            }
        });
        return reported;
    }

    private boolean judgeComputing(Label label, Phase phase) {
        int cores = run.cpu().cores();
        long running = Findings.part(phase.threads.total(), 1 - phase.observed.share(BLOCKED));
        long cost = Findings.part(running, 1 - (1 + compiling) / cores);
        // With neither a name nor a sample it may be sleep or the loading of classes, and there is no place to point
        // at.
        if (!findings.matters(cost) || (isBare(label) && phase.observed.isEmpty())) {
            return false;
        }
        String evidence = "It ran alone for " + Units.time(running) + " on " + threadsOf(phase)
                + ", with " + Units.count(cores, "core") + " at hand"
                + (compiling == 0 ? "." : ", of which the JIT compiler took " + Units.rounded(compiling) + ".")
                + phase.observed.runningParts();
        findings.add(new Finding(
                Finding.Kind.SERIAL_PHASE,
                cost,
                subject(label, "serial phase") + " leaves cores idle",
                evidence,
                placeOf(phase.observed.runningPlace(), label),
                "Split it into tasks, or overlap it with other work. The gain assumes every free core."));
        return true;
    }

    private boolean judgeBlocking(Label label, Phase phase) {
        long cost = Findings.part(phase.threads.total(), phase.observed.share(BLOCKED));
        if (!findings.matters(cost)) {
            return false;
        }
        boolean sleeps = phase.observed.share(CallStack.State.SLEEPING) > phase.observed.share(CallStack.State.IO);
        findings.add(new Finding(
                Finding.Kind.BLOCKED_PATH,
                cost,
                subject(label, "phase") + (sleeps ? " sleeps" : " waits for I/O"),
                "It was blocked for " + Units.time(cost) + " on " + threadsOf(phase)
                        + " while no other thread was busy.",
                placeOf(phase.observed.place(BLOCKED), label),
                sleeps
                        ? "Wait for the event itself, or do other work meanwhile."
                        : "Make fewer and larger requests, make several at once, or do other work meanwhile."));
        return true;
    }

    private Label phaseOf(int slice) {
        Slices slices = run.slices();
        int phase = slice;
        while (!slices.isOutermost(phase) && !slices.is(slices.parent(phase), Role.PROGRAM)) {
            phase = slices.parent(phase);
        }
        return slices.label(phase);
    }

    private static boolean isBare(Label label) {
        return label.role() == Role.PROGRAM || label.role() == Role.LIFE || label.equals(SEVERAL);
    }

    private static String subject(Label label, String noun) {
        if (label.equals(SEVERAL)) {
            return "A series of short " + noun + "s";
        }
        return isBare(label) ? "A " + noun + " of the program" : "The " + noun + " " + Findings.quoted(label.name());
    }

    private static List<String> placeOf(List<String> sampled, Label label) {
        return isBare(label) ? sampled : Findings.placeOr(sampled, label);
    }

    private static String threadsOf(Phase phase) {
        List<Track> threads = phase.threads.ranked();
        return threads.size() == 1 ? Findings.quoted(threads.get(0).name()) : "one thread at a time";
    }
}
