package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import org.jspecify.annotations.Nullable;

/**
 * What many waits share.
 *
 * @param call the name of their slices
 * @param target the identity of the lock or the like, the peer's address or the file; empty if unknown
 * @param pinned whether a virtual thread held on to its carrier meanwhile
 */
public record WaitSite(
        WaitKind kind, String call, String target, @Nullable CallStack stack, boolean pinned) {

    /** A timed park that the program calls itself is a sleep too, unless a thread ends it. */
    public boolean isSleep() {
        return kind == WaitKind.SLEEP || call.equals("LockSupport.parkNanos");
    }

    /** The class of the lock or the like, without its identity. */
    public String targetType() {
        return kind.isForOutsideWorld() || !target.contains("@") ? target : target.substring(0, target.indexOf('@'));
    }

    /** The program's frame that waited, or else the call. */
    public Frame caller() {
        return stack == null ? new Frame(call, 0) : stack.caller();
    }
}
