package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Observed;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Concurrency;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** An uneven split with no pool: between threads that one thread started, and whose names differ only in numbers. */
final class UnevenThreads {
    private record Team(Track starter, String name) {}

    private UnevenThreads() {}

    static void find(Findings findings) {
        Slices slices = findings.run.slices();
        Map<Team, IntStream.Builder> teams = new LinkedHashMap<>();
        slices.with(Role.LIFE)
                .filter(life -> slices.is(slices.cause(life), Role.SPAWN) && !isWorker(slices, life))
                .forEach(life -> {
                    String name = slices.track(life).name().replaceAll("\\d+", "N");
                    teams.computeIfAbsent(new Team(slices.track(slices.cause(life)), name), team -> IntStream.builder())
                            .add(life);
                });
        teams.forEach((team, lives) -> judge(findings, team, lives.build().toArray()));
    }

    private static boolean isWorker(Slices slices, int life) {
        return IntStream.range(life, slices.track(life).limit())
                .anyMatch(slice -> slices.role(slice).isTask() && slices.isOutermost(slice));
    }

    private static void judge(Findings findings, Team team, int[] lives) {
        Run run = findings.run;
        Slices slices = run.slices();
        Concurrency.Builder alive = new Concurrency.Builder();
        Intervals.Builder onPath = new Intervals.Builder();
        Observed observed = new Observed();
        for (int life : lives) {
            Intervals legs = run.path().legs().getOrDefault(slices.track(life), Intervals.NONE);
            alive.add(slices.start(life), slices.end(life));
            onPath.add(legs);
            Observed.distribute(slices.track(life), run.blocking(), time -> legs.contains(time) ? observed : null);
        }
        int threads = alive.build().peak(run.timeline().start(), run.timeline().end());
        int cores = Math.min(threads, run.cpu().cores());
        Intervals spans = findings.stillOpen(onPath.build());
        long cost = cores < 2 ? 0 : findings.gainFromSharing(spans, cores);
        // Threads that mostly sleep leave cores idle however evenly they share their work.
        if (!findings.matters(cost) || (observed.hasStates() && observed.share(CallStack.State.RUNNING) < 0.5)) {
            return;
        }
        long[] cpu = Arrays.stream(lives).mapToLong(slices::number).sorted().toArray();
        String evidence = "They kept " + Units.count(cores, "core") + " "
                + Units.percent(spans.total() - run.activity().idle(spans, cores), spans.total()) + " busy for "
                + Units.time(spans.total())
                + ". Of "
                + Units.count(lives.length, "thread") + " the busiest computed for " + Units.time(cpu[cpu.length - 1])
                + ", and the least busy for " + Units.time(cpu[0]) + ".";
        findings.add(
                new Finding(
                        Finding.Kind.UNEVEN_SPLIT,
                        cost,
                        "The work of the threads " + Findings.quoted(team.name) + " is split unevenly",
                        evidence,
                        observed.runningPlace(),
                        "Split the work into many small tasks, and let a pool hand them out."),
                spans);
    }
}
