package dev.rocprofsys.benchmarks.programs;

import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs the {@link Bottlenecks} program that {@code workload} names: for {@code seconds}, or for {@code turns} with
 * {@code shorten} applied, or else with each of the changes in {@code shorten} in turn, to print what they gain.
 * A change is spelt {@code first:40}.
 */
public final class Shortened {
    private static final int ROUNDS = 7;
    private static final long SLICE_MILLIS = 250;

    private Shortened() {}

    public static void main(String[] args) throws Exception {
        List<String> changes = List.of(System.getProperty("shorten", "first:0").split(","));
        Integer turns = Integer.getInteger("turns");
        Integer seconds = Integer.getInteger("seconds");
        apply(changes.get(0));
        Bottlenecks.Step step = Bottlenecks.start(System.getProperty("workload"));
        if (turns != null) {
            for (int i = 0; i < turns; i++) {
                step.run();
            }
        } else {
            Bottlenecks.inBackground(step);
            if (seconds != null) {
                Thread.sleep(seconds * 1000L);
            } else {
                printPeriods(changes);
            }
        }
        System.exit(0);
    }

    private static void printPeriods(List<String> changes) throws InterruptedException {
        Thread.sleep(500);
        for (int round = 0; round < ROUNDS; round++) {
            for (String change : changes) {
                apply(change);
                Thread.sleep(30);
                long visits = awaitVisit();
                long latency = Bottlenecks.LATENCY_NANOS.sum();
                long start = System.nanoTime();
                Thread.sleep(SLICE_MILLIS);
                visits = awaitVisit() - visits;
                long nanos = latency > 0 ? Bottlenecks.LATENCY_NANOS.sum() - latency : System.nanoTime() - start;
                System.out.println(change + " period " + nanos / visits);
            }
        }
    }

    /** Polls without taking a core from the program. */
    private static long awaitVisit() {
        long before = Bottlenecks.VISITS.sum();
        while (Bottlenecks.VISITS.sum() == before) {
            LockSupport.parkNanos(200_000);
        }
        return Bottlenecks.VISITS.sum();
    }

    private static void apply(String change) {
        int left = 100 - Integer.parseInt(change.substring(change.indexOf(':') + 1));
        Bottlenecks.firstLeft = change.startsWith("first") ? left : 100;
        Bottlenecks.secondLeft = change.startsWith("second") ? left : 100;
    }
}
