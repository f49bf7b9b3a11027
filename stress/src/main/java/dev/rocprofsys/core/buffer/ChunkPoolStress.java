package dev.rocprofsys.core.buffer;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.Objects;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** The drain gives a chunk back and takes one, while a thread takes one. */
@JCStressTest
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "The two get different chunks, and both are empty")
@State
public class ChunkPoolStress {
    private final ChunkPool pool = new ChunkPool(new MemoryBudget(1 << 20), Thread.currentThread());
    private final Chunk spare = acquire();
    private final Chunk drained = acquire();
    private final Chunk[] taken = new Chunk[2];

    public ChunkPoolStress() {
        spare.publish(1);
        drained.publish(1);
        pool.release(spare);
    }

    @Actor
    public void drain() {
        pool.release(drained);
        taken[0] = acquire();
    }

    @Actor
    public void writer(ZZ_Result result) {
        taken[1] = acquire();
        result.r2 = taken[1].published() == 0;
    }

    @Arbiter
    public void check(ZZ_Result result) {
        result.r1 = taken[0] != taken[1];
        result.r2 &= taken[0].published() == 0;
    }

    private Chunk acquire() {
        return Objects.requireNonNull(pool.acquire(ChunkPool.FULL_WORDS, 1));
    }
}
