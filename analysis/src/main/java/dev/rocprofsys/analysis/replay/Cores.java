package dev.rocprofsys.analysis.replay;

import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Time and processors in a replay. The cores are shared evenly among the threads that want one, so all of those advance
 * at one rate, and their ends can be kept in order by how much work a thread has done since the start.
 */
final class Cores<T> {
    private record Due<T>(double at, double threads, T owner) {}

    private final double count;
    private final PriorityQueue<Due<T>> sleeping = new PriorityQueue<>((a, b) -> Double.compare(a.at, b.at));
    private final PriorityQueue<Due<T>> computing = new PriorityQueue<>((a, b) -> Double.compare(a.at, b.at));
    private double now;
    private double work;
    private double demand;

    Cores(double count) {
        this.count = count;
    }

    double now() {
        return now;
    }

    void sleep(T owner, double nanos) {
        sleeping.add(new Due<>(now + nanos, 0, owner));
    }

    void compute(T owner, double nanos, double threads) {
        computing.add(new Due<>(work + nanos / threads, threads, owner));
        demand += threads;
    }

    /** Lets time pass until the next sleep or computation is over, and returns whose it was. */
    @Nullable
    T next() {
        double rate = computing.isEmpty() ? 1 : Math.min(1, count / Math.max(1, demand));
        double computed = computing.isEmpty() ? Double.POSITIVE_INFINITY : now + (computing.element().at - work) / rate;
        boolean wakes = !sleeping.isEmpty() && sleeping.element().at <= computed;
        Due<T> due = wakes ? sleeping.poll() : computing.poll();
        if (due == null) {
            return null;
        }
        double then = Math.max(now, wakes ? due.at : computed);
        work += (then - now) * rate;
        now = then;
        demand = computing.isEmpty() ? 0 : demand - due.threads;
        return due.owner;
    }
}
