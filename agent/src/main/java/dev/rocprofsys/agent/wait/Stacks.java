package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.internals.Backtraces;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.SharedArrows;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The stacks at which threads have waited. A stack that is known already costs little more than capturing it. */
final class Stacks {
    private static final int SLOTS = 1 << 12;
    private static final int MAX_PROBES = 8;
    private static final int FRAME_BYTES = 200;

    private record Entry(long fingerprint, KnownStack stack) {}

    private final Names names;
    private final MemoryBudget budget;
    private final AtomicReferenceArray<@Nullable Entry> entries = new AtomicReferenceArray<>(SLOTS);

    Stacks(Buffers buffers) {
        this.names = buffers.names();
        this.budget = buffers.budget().share(4);
    }

    /** The calling thread's stack. */
    @OutOfLine
    KnownStack capture() {
        Throwable here = new Throwable();
        long fingerprint = Backtraces.fingerprint(here);
        KnownStack known = find(fingerprint);
        return known != null ? known : add(fingerprint, here.getStackTrace());
    }

    /** Another thread's stack. */
    KnownStack of(StackTraceElement[] frames) {
        long fingerprint = 0;
        for (StackTraceElement frame : frames) {
            fingerprint = SharedArrows.mix(fingerprint, frame.hashCode());
        }
        KnownStack known = find(fingerprint);
        return known != null ? known : add(fingerprint, frames);
    }

    private @Nullable KnownStack find(long fingerprint) {
        for (int probe = 0; probe < MAX_PROBES; probe++) {
            Entry entry = entries.get(slotOf(fingerprint, probe));
            if (entry == null || entry.fingerprint == fingerprint) {
                return entry == null ? null : entry.stack;
            }
        }
        return null;
    }

    @OutOfLine
    private KnownStack add(long fingerprint, StackTraceElement[] frames) {
        if (budget.tryReserve((long) frames.length * FRAME_BYTES)) {
            for (int probe = 0; probe < MAX_PROBES; probe++) {
                if (entries.get(slotOf(fingerprint, probe)) == null) {
                    KnownStack stack = KnownStack.of(frames, names, budget);
                    entries.compareAndSet(slotOf(fingerprint, probe), null, new Entry(fingerprint, stack));
                    return stack;
                }
            }
            budget.release((long) frames.length * FRAME_BYTES);
        }
        return KnownStack.of(frames, names, new MemoryBudget(0));
    }

    private static int slotOf(long fingerprint, int probe) {
        return ((int) fingerprint + probe) & (SLOTS - 1);
    }
}
