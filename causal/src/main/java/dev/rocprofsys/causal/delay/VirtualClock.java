package dev.rocprofsys.causal.delay;

/** Real time, less all delays. One thread sets its pace, and all others read it. */
public final class VirtualClock {
    private volatile Delays delays = new Delays(0, 0);

    public Delays delays() {
        return delays;
    }

    /** Starts afresh at this speedup, in percent. Pauses end, and what threads still owed lapses. */
    public Delays restart(int speedup) {
        Delays last = delays;
        Delays next = new Delays(speedup, last.earlier() + last.total());
        delays = next;
        return next;
    }
}
