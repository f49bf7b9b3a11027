package dev.rocprofsys.causal.delay;

import org.jspecify.annotations.Nullable;

/**
 * One thread's share of the {@link Delays}. The thread earns while it runs the selected code, and pays the rest by
 * pausing. It may put that off until others can observe it. A wait that another thread ends counts as paid, since that
 * thread has paid.
 *
 * <p>Only the thread itself calls these methods, and it calls {@link #refresh} before any other.
 */
public final class Account {
    /** A debt that grows as it is paid never reaches zero. */
    private static final long TOLERANCE = 20_000;

    /** At a speedup of 100%, selected code that waits unseen for a paused thread would otherwise wait for ever. */
    private static final long MAX_CHASE = 5_000_000_000L;

    /** Waking a thread takes far less, unless the waker loses its core. */
    private static final long MAX_WAKING = 200_000;

    private record Credit(Delays delays, long balance, long surplus) {}

    private final VirtualClock clock;
    private Delays delays;

    /** Paid and earned, without what is being earned right now. */
    private long balance;

    /** Pauses that ran over. They count against later debts, also of threads that they made late, and cause none. */
    private long surplus;

    private boolean inSelected;
    private boolean earning;
    private long earningSince;
    private int slot;

    private boolean waiting;
    private long waitingSince;
    private long totalBefore;
    private volatile @Nullable Credit credit;

    /** It starts out owing nothing. */
    public Account(VirtualClock clock) {
        this.clock = clock;
        this.delays = clock.delays();
        this.balance = delays.total();
    }

    /** Moves on to the current experiment. A call of the selected code that began in an earlier one does not count. */
    public void refresh() {
        Delays current = clock.delays();
        if (current != delays) {
            delays = current;
            balance = 0;
            surplus = 0;
            totalBefore = 0;
            inSelected = false;
            earning = false;
        }
    }

    /** Returns what {@link #leaveSelected} takes, or null for a call inside another. */
    public @Nullable Object enterSelected() {
        if (inSelected) {
            return null;
        }
        inSelected = true;
        startEarning();
        return delays;
    }

    public void leaveSelected(Object token) {
        if (token == delays) {
            stopEarning();
            inSelected = false;
            delays.countCall();
        }
    }

    /** Pauses until nothing is owed. Returns the total that it last saw. */
    public long settle() {
        long total = delays.total();
        if (total - balance < TOLERANCE || total - balanceNow() < TOLERANCE) {
            return total;
        }
        stopEarning();
        balance += surplus;
        long time = System.nanoTime();
        long deadline = time + (total - balance) + MAX_CHASE;
        while (total - balance >= TOLERANCE && clock.delays() == delays && time - deadline < 0) {
            Pause.towards(total - balance);
            long now = System.nanoTime();
            balance += now - time;
            time = now;
            total = delays.total();
        }
        surplus = Math.max(0, balance - total);
        balance -= surplus;
        startEarning();
        return total;
    }

    /** This thread's time on the virtual clock. */
    public long virtualTime() {
        return System.nanoTime() - delays.earlier() - balanceNow() - surplus;
    }

    /** The account of a thread that this one is about to start. */
    public Account newChild() {
        Account child = new Account(clock);
        child.delays = delays;
        child.balance = balanceNow();
        child.surplus = surplus;
        return child;
    }

    /** Vouches for the wait of a thread that this one, having settled, is about to wake. */
    public void wake(Account other) {
        other.credit = new Credit(delays, balanceNow(), surplus);
    }

    /** Settles, as a thread must before it wakes or starts another. */
    public void beforeWaking() {
        totalBefore = Math.max(settle(), balance);
        waitingSince = System.nanoTime();
    }

    /** The other thread often takes this one's core. Waiting to get that back is waiting for that thread. */
    public void afterWaking() {
        if (!earning && hasWaited(MAX_WAKING)) {
            balance += Math.max(0, delays.total() - totalBefore);
        }
    }

    /** Nothing need be paid first: the wait earns no more credit than it lasts. */
    public void beginWait() {
        stopEarning();
        waiting = true;
        waitingSince = System.nanoTime();
    }

    /** Other threads may ask too, and get a stale answer. */
    public boolean isWaiting() {
        return waiting;
    }

    public boolean hasWaited(long nanos) {
        return System.nanoTime() - waitingSince >= nanos;
    }

    public boolean wasWoken() {
        return credit != null;
    }

    /** Credits the wait as far as a waker has vouched for it. A timeout earns nothing. */
    public void endWait() {
        Credit given = credit;
        if (given != null && given.delays == delays) {
            accept(given.balance, given.surplus);
        }
        resume();
    }

    /** Credits all of the wait, which is known to have been for a thread that has settled. */
    public void endWaitInFull() {
        Credit given = credit;
        accept(delays.total(), given != null && given.delays == delays ? given.surplus : 0);
        resume();
    }

    /** Monitors are taken far more often than waited for, so this pair reads no clock unless the total is growing. */
    public void beforeMonitor() {
        long total = settle();
        stopEarning();
        totalBefore = Math.max(total, balance);
    }

    public void afterMonitor() {
        balance += Math.max(0, delays.total() - totalBefore);
        startEarning();
    }

    /** The thread goes on at its waker's virtual time, unless its own was later when it began to wait. */
    private void accept(long wakersBalance, long wakersSurplus) {
        long waited = System.nanoTime() - waitingSince;
        long behind = Math.min(wakersBalance + wakersSurplus, balance + surplus + waited);
        balance = Math.max(balance, Math.min(wakersBalance, balance + waited));
        surplus = Math.max(0, behind - balance);
    }

    private void resume() {
        credit = null;
        waiting = false;
        startEarning();
    }

    private long balanceNow() {
        return earning ? balanceAt(System.nanoTime()) : balance;
    }

    private long balanceAt(long time) {
        return balance + delays.earnedUntil(time) - delays.earnedUntil(earningSince);
    }

    private void startEarning() {
        if (inSelected && !earning) {
            earningSince = System.nanoTime();
            slot = delays.startEarning(balance - delays.earnedUntil(earningSince));
            earning = true;
        }
    }

    private void stopEarning() {
        if (earning) {
            long now = System.nanoTime();
            balance = balanceAt(now);
            earning = false;
            delays.stopEarning(slot, balance, now - earningSince);
        }
    }
}
