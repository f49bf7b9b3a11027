package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Child;
import dev.rocprofsys.analysis.measure.Gpu;
import dev.rocprofsys.analysis.measure.Place;
import dev.rocprofsys.analysis.measure.Rank;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Time that is lost to child processes, a container's quota, other ranks or a GPU's host. */
final class OutsideTheJvm {
    private static final int MAX_COMMAND = 160;

    private OutsideTheJvm() {}

    static void find(Findings findings) {
        Child.all(findings.run.slices(), findings.run.path()).forEach(child -> judge(findings, child));
        Gpu.all(findings.run.timeline()).forEach(gpu -> judge(findings, gpu));
        judgeQuota(findings);
        judgeRanks(findings, Rank.all(findings.run.timeline()));
    }

    private static void judge(Findings findings, Child child) {
        if (findings.matters(child.criticalNs())) {
            findings.add(
                    new Finding(
                            Finding.Kind.SLOW_CHILD,
                            child.criticalNs(),
                            "The program waits for the child "
                                    + Findings.quoted(child.name().replaceFirst("^process ", "")),
                            (child.count() == 1 ? "It ran for " : "Its " + Units.count(child.count()) + " runs took ")
                                    + Units.time(child.wallNs()) + ", and " + Units.time(child.criticalNs())
                                    + " of that is on the critical path." + commandOf(child),
                            waiterOf(findings.run, child),
                            "Start it sooner and wait for it later, or run several at once. If it is a JVM, FOLLOW_CHILDREN shows inside it."));
        }
    }

    private static String commandOf(Child child) {
        String command = child.command();
        return command.isEmpty()
                ? ""
                : (child.count() == 1 ? " Its command: " : " The longest: ")
                        + (command.length() > MAX_COMMAND ? command.substring(0, MAX_COMMAND) + "..." : command);
    }

    private static List<String> waiterOf(Run run, Child child) {
        Slices slices = run.slices();
        Pattern waiting = Pattern.compile("java\\.lang\\.ProcessImpl\\.waitFor|java\\.io\\.FileInputStream\\.read");
        Intervals lives = run.timeline()
                .intervalsOf(slices.with(Role.CHILD_PROCESS)
                        .filter(life -> slices.name(life).equals(child.name())));
        Tally<CallStack> stacks = new Tally<>();
        List<Track> parents = slices.with(Role.CHILD_PROCESS)
                .filter(life -> slices.name(life).equals(child.name()) && slices.cause(life) != Slices.NONE)
                .mapToObj(life -> slices.track(slices.cause(life)))
                .distinct()
                .toList();
        for (Track track : parents) {
            track.samples(Samples.Source.WALL).all().stream()
                    .filter(sample ->
                            lives.contains(sample.time()) && sample.stack().calls(waiting))
                    .forEach(sample -> stacks.add(sample.stack(), sample.weight()));
        }
        return Place.of(stacks);
    }

    /** If host and device overlapped fully, the shorter of their times would vanish. */
    private static void judge(Findings findings, Gpu gpu) {
        long cost = Math.min(gpu.idleNs(), gpu.busyNs());
        if (findings.matters(cost)) {
            findings.add(new Finding(
                    Finding.Kind.IDLE_GPU,
                    cost,
                    "The GPU waits for the host",
                    "It was busy for " + Units.time(gpu.busyNs()) + ", and idle for " + Units.time(gpu.idleNs())
                            + " in " + Units.count(gpu.gaps(), "gap") + " of up to " + Units.time(gpu.longestGapNs())
                            + ".",
                    List.of(gpu.mainKernel()),
                    "Prepare and enqueue the next commands before waiting for the last."));
            if (gpu.idleNs() <= gpu.busyNs()) {
                // The GPU's work could hide all of the host's, so making that parallel would gain nothing more.
                Intervals work = findings.run
                        .timeline()
                        .intervalsOf(findings.run.slices().with(Role.GPU_WORK));
                findings.explain(work.closingGaps(gpu.longestGapNs()));
            }
        }
    }

    private static void judgeQuota(Findings findings) {
        long cost = findings.run.cpu().throttledNanos();
        if (findings.matters(cost)) {
            String quota = findings.run.timeline().counters("Container CPU Quota (S)"::equals).stream()
                    .map(counter -> " Its quota is " + Units.rounded(counter.last()) + " cores.")
                    .findFirst()
                    .orElse("");
            findings.add(new Finding(
                    Finding.Kind.CPU_THROTTLING,
                    cost,
                    "The container's CPU limit stops the program",
                    "The kernel throttled it for up to " + Units.time(cost) + "." + quota,
                    List.of(),
                    "Raise the limit. If short stalls are the trouble, run no more threads than the quota has cores."));
        }
    }

    private static void judgeRanks(Findings findings, List<Rank> ranks) {
        if (ranks.size() < 2) {
            return;
        }
        Rank slowest = Collections.max(ranks, Comparator.comparingLong(Rank::workNs));
        long mean = ranks.stream().mapToLong(Rank::workNs).sum() / ranks.size();
        if (findings.matters(slowest.workNs() - mean)) {
            Tally<CallStack> stacks = new Tally<>();
            findings.run.timeline().tracks().stream()
                    .filter(track -> Rank.nameOf(track).equals(slowest.name()))
                    .flatMap(track -> track.samples(Samples.Source.CPU).all().stream())
                    .forEach(sample -> stacks.add(sample.stack(), sample.weight()));
            findings.add(new Finding(
                    Finding.Kind.UNEVEN_RANKS,
                    slowest.workNs() - mean,
                    "The other ranks wait for " + Findings.quoted(slowest.name()),
                    "It worked for " + Units.time(slowest.workNs()) + " outside MPI, where the mean of " + ranks.size()
                            + " ranks is " + Units.time(mean) + ".",
                    Place.of(stacks),
                    "Move work from that rank to the others."));
            findings.explain(
                    findings.run.timeline().intervalsOf(findings.run.slices().with(Role.MPI_CALL)));
        }
    }
}
