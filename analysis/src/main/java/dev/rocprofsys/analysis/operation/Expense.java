package dev.rocprofsys.analysis.operation;

import dev.rocprofsys.analysis.graph.Portion;
import dev.rocprofsys.analysis.timeline.WaitSite;

/**
 * One thing that the time of an operation goes into.
 *
 * @param subject the pool, the peer or the blocking call
 * @param caller the function that waits, which tells one resource from another of its class
 */
public record Expense(Kind kind, String subject, String caller) {
    public static final Expense COMPUTING = new Expense(Kind.CPU, "", "");
    public static final Expense LACKING_A_CORE = new Expense(Kind.CORE, "", "");
    public static final Expense UNTRACED = new Expense(Kind.UNTRACED, "", "");
    /** Before any thread has taken the request up. */
    public static final Expense SERVERS_QUEUE = new Expense(Kind.QUEUE, "", "");

    public enum Kind {
        CPU,
        /** Ready to run, but without a core. */
        CORE,
        GC,
        QUEUE,
        LOCK,
        /** A wait for a permit, a connection, an item or the like. */
        RESOURCE,
        /** A wait for a peer on the network. */
        CALL,
        /** Sleep, a timer, a file, a child process, or work that the trace cannot follow. */
        BLOCKED,
        /** No thread is known to have worked for the operation, as while a non-blocking client awaits its answer. */
        UNTRACED
    }

    static Expense of(Portion portion) {
        WaitSite site = portion.site();
        return switch (portion.state()) {
            case RUNNING, POLLING -> COMPUTING;
            case READY -> LACKING_A_CORE;
            case PAUSED -> new Expense(Kind.GC, "", "");
            default -> site == null ? UNTRACED : of(site);
        };
    }

    public static Expense of(WaitSite site) {
        Kind kind = switch (site.kind()) {
            case SOCKET_READ, SOCKET_WRITE, SOCKET_CONNECT, NAME_LOOKUP -> Kind.CALL;
            case LOCK, MONITOR -> Kind.LOCK;
            case SEMAPHORE, CONDITION, PARK, NOTIFICATION -> site.isSleep() ? Kind.BLOCKED : Kind.RESOURCE;
            default -> Kind.BLOCKED;
        };
        return kind == Kind.CALL
                ? new Expense(kind, site.target().isEmpty() ? "a peer" : site.target(), "")
                : new Expense(kind, site.call(), site.caller().function());
    }

    /** The place is a phrase such as {@code " in Db.query"}, or empty. */
    String describe(String place) {
        return switch (kind) {
            case CPU -> "CPU" + place;
            case CORE -> "waiting for a core";
            case GC -> "GC pauses";
            case QUEUE -> subject.isEmpty() ? "queued in the server" : "queued in " + subject;
            case CALL -> "calls to " + subject + place;
            case LOCK, RESOURCE, BLOCKED -> subject + place;
            case UNTRACED -> "not traced";
        };
    }
}
