package dev.rocprofsys.agent.task;

import dev.rocprofsys.core.Source;
import dev.rocprofsys.core.buffer.MemoryBudget;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Makes the weak tables of a recording, and sweeps them on the drain thread. */
public final class WeakTables implements Source {
    private static final long SWEEP_NANOS = 100_000_000;

    private final MemoryBudget budget;
    private final List<WeakTable<?>> tables = new CopyOnWriteArrayList<>();
    private long lastSweep = System.nanoTime();

    public WeakTables(MemoryBudget budget) {
        this.budget = budget;
    }

    /** A table with a share of the memory budget to itself. */
    <E extends WeakTable.Entry> WeakTable<E> create(int bucketBits, int budgetDivisor) {
        WeakTable<E> table = new WeakTable<>(bucketBits, budget.share(budgetDivisor));
        tables.add(table);
        return table;
    }

    @Override
    public void poll() {
        if (System.nanoTime() - lastSweep >= SWEEP_NANOS) {
            for (WeakTable<?> table : tables) {
                table.sweep();
            }
            lastSweep = System.nanoTime();
        }
    }
}
