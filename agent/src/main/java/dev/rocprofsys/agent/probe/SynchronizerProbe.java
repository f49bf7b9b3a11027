package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;
import static dev.rocprofsys.agent.weave.Operand.field;

import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.task.Waits;
import dev.rocprofsys.agent.weave.Probe;
import dev.rocprofsys.core.buffer.Recorder;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import org.jspecify.annotations.Nullable;

/** Latches, barriers and phasers. */
public final class SynchronizerProbe extends Probe {
    private static final String PACKAGE = "java/util/concurrent/";

    private final Waits waits;

    public SynchronizerProbe(Tasks tasks) {
        super("latches and barriers", tasks.losses());
        this.waits = tasks.waits;
        around(PACKAGE + "CountDownLatch.await(", field("sync"), THIS, new LatchAwait());
        around(PACKAGE + "CountDownLatch$Sync.tryReleaseShared(", THIS, NOTHING, new CountDown());
        around(PACKAGE + "CyclicBarrier.dowait(", field("trip"), NOTHING, new BarrierAwait());
        before(PACKAGE + "locks/AbstractQueuedSynchronizer$ConditionObject.enableWait(", THIS, NOTHING, new Arrived());
        before(PACKAGE + "CyclicBarrier.nextGeneration(|breakBarrier(", field("trip"), NOTHING, new Trip());
        around(PACKAGE + "Phaser.internalAwaitAdvance(", THIS, argument(0), new PhaserAwait());
        before(PACKAGE + "Phaser.releaseWaiters(", THIS, argument(0), new Advance());
    }

    private abstract class Await extends ProbeHook {
        @Override
        public void exit(long token, Object key, Object second, @Nullable Object result, @Nullable Throwable thrown) {
            waits.end(thrown == null && !Boolean.FALSE.equals(result));
        }
    }

    private final class LatchAwait extends Await {
        @Override
        public long enter(Object sync, Object latch) {
            return ((CountDownLatch) latch).getCount() == 0
                    ? 0
                    : waits.begin("CountDownLatch.await", sync, Waits.ANY_PHASE);
        }
    }

    /** It returns true to the one thread that takes the count to zero, before that unparks anyone. */
    private final class CountDown extends ProbeHook {
        @Override
        public long enter(Object sync, Object unused) {
            return 1;
        }

        @Override
        public void exit(long token, Object sync, Object unused, @Nullable Object opened, @Nullable Throwable thrown) {
            if (Boolean.TRUE.equals(opened)) {
                waits.release("CountDownLatch.countDown", sync, Waits.ANY_PHASE);
            }
        }
    }

    private final class BarrierAwait extends ProbeHook {
        @Override
        public long enter(Object condition, Object unused) {
            return waits.beginUnregistered("CyclicBarrier.await", condition, Waits.ANY_PHASE);
        }

        @Override
        public void exit(
                long token, Object condition, Object unused, @Nullable Object result, @Nullable Throwable thrown) {
            waits.end(thrown == null || thrown instanceof BrokenBarrierException);
        }
    }

    /** Runs under the barrier's lock. Before that, a thread does not know which generation it will be part of. */
    private final class Arrived extends ProbeHook {
        @Override
        public long enter(Object condition, Object unused) {
            waits.register(condition);
            return 0;
        }
    }

    private final class Trip extends ProbeHook {
        @Override
        public long enter(Object condition, Object unused) {
            if (waits.awaited() == condition) {
                // The last to arrive has waited for nobody.
                waits.supplyArrow(Recorder.NO_ARROW);
            }
            waits.release("CyclicBarrier.trip", condition, Waits.ANY_PHASE);
            return 0;
        }
    }

    private final class PhaserAwait extends ProbeHook {
        @Override
        public long enter(Object phaser, Object phase) {
            return waits.begin("Phaser.awaitAdvance", phaser, (Integer) phase);
        }

        @Override
        public void exit(long token, Object phaser, Object phase, @Nullable Object result, @Nullable Throwable thrown) {
            waits.end(((Phaser) phaser).getPhase() != (Integer) phase);
        }
    }

    /** Waiters call it too, to help clean up. */
    private final class Advance extends ProbeHook {
        @Override
        public long enter(Object phaser, Object phase) {
            if (waits.awaited() != phaser) {
                waits.release(
                        "Phaser.advance", phaser, ((Phaser) phaser).getPhase() < 0 ? Waits.ANY_PHASE : (Integer) phase);
            }
            return 0;
        }
    }
}
