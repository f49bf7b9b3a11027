package dev.rocprofsys.core.buffer;

/**
 * A part of the budget that the drain takes as it needs it, and keeps. Unlike a share, it leaves the buffers what it
 * does not use. It goes before them: if they are full, they get no more until the drain has made up for it.
 */
public final class Allowance {
    private final MemoryBudget budget;
    private long left;

    public Allowance(MemoryBudget budget, int divisor) {
        this.budget = budget;
        this.left = budget.limit() / divisor;
    }

    public boolean tryTake(long bytes) {
        if (bytes > left) {
            return false;
        }
        left -= bytes;
        budget.release(-bytes);
        return true;
    }
}
