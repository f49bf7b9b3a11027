package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.table.WeakIdentityMap;
import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.recording.Source;
import java.lang.ref.ReferenceQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** The executors that have been seen. */
final class Pools implements Source {
    private final WeakIdentityMap<Pool> byExecutor = new WeakIdentityMap<>();
    private final AtomicInteger nextTag = new AtomicInteger(HandOffs.FIRST_POOL);
    private final ReferenceQueue<Object> orphans = new ReferenceQueue<>();
    private final Names names;
    private final HandOffs handOffs;
    private final MemoryBudget budget;

    Pools(Names names, HandOffs handOffs, MemoryBudget budget) {
        this.names = names;
        this.handOffs = handOffs;
        this.budget = budget;
    }

    Pool of(Object executor) {
        Pool pool = byExecutor.get(executor);
        if (pool != null) {
            return pool;
        }
        Backlog backlog = new Backlog(executor, orphans, nextTag.getAndIncrement(), handOffs, budget);
        return byExecutor.putIfAbsent(executor, new Pool(executor, names, backlog));
    }

    @Override
    public void poll() {
        while (orphans.poll() instanceof Backlog orphan) {
            orphan.discard();
        }
    }
}
