package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.SynchronizerEvents;
import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.agent.wait.Waits;
import dev.rocprofsys.agent.wait.Wakers;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.WaitKind;
import java.util.concurrent.Phaser;
import org.jspecify.annotations.Nullable;

/** Locks, conditions, semaphores, latches, barriers, phasers and completion services. */
public final class SynchronizerProbe extends SynchronizerEvents {
    private final Waits waits;

    public SynchronizerProbe(Waits waits) {
        this.waits = waits;
    }

    @Override
    public boolean acquiring(Object synchronizer) {
        return waits.enter(null, synchronizer, 0);
    }

    @Override
    public void acquired(int outcome) {
        waits.leave(outcome > 0);
    }

    @Override
    public boolean awaitingSignal(Object condition) {
        return waits.enterBlocked(WaitKind.CONDITION, condition);
    }

    @Override
    public void awaitedSignal(@Nullable Throwable interrupt) {
        waits.leave(interrupt == null);
    }

    @Override
    public void signalling(@Nullable Object node) {
        Object waiter = Nodes.WAITER.of(node);
        if ((waiter != null ? waiter : Nodes.LONG_WAITER.of(node)) instanceof Thread thread) {
            waits.wakers.signalling(thread);
        }
    }

    /** The barrier's call is no wait itself: the last thread to arrive runs the user's action in it. */
    @Override
    public void arrivingAtBarrier(Object condition) {
        waits.setBarrier(condition);
    }

    @Override
    public void leftBarrier() {
        waits.setBarrier(null);
    }

    @Override
    public boolean awaitingPhase(Object phaser, int phase) {
        return waits.enterBlocked(WaitKind.PHASER, phaser, phase);
    }

    @Override
    public void awaitedPhase(Object phaser, int phase) {
        waits.leave(((Phaser) phaser).getPhase() != phase);
    }

    @Override
    public void endingPhase(Object phaser, int phase) {
        if (!waits.wakers.isWaitingFor(phaser)) {
            boolean terminated = ((Phaser) phaser).getPhase() < 0;
            waits.wakers.releaseAll(EventNames.PHASER_ADVANCE, phaser, terminated ? Wakers.ANY_PHASE : phase);
        }
    }

    @Override
    public boolean takingResult(Object service) {
        return waits.enter(WaitKind.COMPLETION_SERVICE, service, 0);
    }

    @Override
    public void tookResult(@Nullable Object future) {
        waits.leave(future != null);
    }

    private static final class Nodes {
        private static final String LOCKS = "java.util.concurrent.locks.";
        static final PrivateField WAITER = PrivateField.ofJdk(LOCKS + "AbstractQueuedSynchronizer$Node", "waiter");
        static final PrivateField LONG_WAITER =
                PrivateField.ofJdk(LOCKS + "AbstractQueuedLongSynchronizer$Node", "waiter");
    }
}
