package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.agent.internals.Synchronizers;
import dev.rocprofsys.agent.name.CodeName;
import dev.rocprofsys.agent.table.WeakIdentityMap;
import dev.rocprofsys.core.event.WaitKind;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/** Tells from the object that a thread parks on what kind of wait that is, what to call the object, and who holds it. */
final class Blockers {
    private static final String CONCURRENT = "java.util.concurrent.";

    /** What is known of one class. The name is the one that users know: {@code Semaphore}, not its inner class. */
    private record Type(WaitKind kind, String name) {}

    private final WeakIdentityMap<Type> types = new WeakIdentityMap<>();

    WaitKind kindOf(@Nullable Object blocker) {
        WaitKind kind = blocker == null ? WaitKind.PARK : typeOf(blocker).kind;
        return kind == WaitKind.STAGE && Boolean.TRUE.equals(Fields.INTERRUPTIBLE.of(blocker)) ? WaitKind.FUTURE : kind;
    }

    /** The first part of the argument {@link Keys#LOCK}. A monitor goes by the whole name of its class. */
    String typeNameOf(WaitKind kind, Object subject) {
        return kind == WaitKind.NOTIFICATION ? subject.getClass().getName() : typeOf(subject).name;
    }

    static String identity(String typeName, int hash) {
        return typeName + "@" + Integer.toHexString(hash);
    }

    /**
     * The blocker, if it is a future of the JDK's that the thread waits for. The waiter of a CompletableFuture only looks
     * like one, and the methods of any other future are the application's code.
     */
    static @Nullable Future<?> futureOf(@Nullable Object blocker) {
        return blocker instanceof Future<?> future
                        && !(blocker instanceof ForkJoinPool.ManagedBlocker)
                        && (blocker instanceof FutureTask || blocker instanceof ForkJoinTask)
                ? future
                : null;
    }

    /** Whether the subject is certain to send its waiter back to sleep, so that an unpark now ends nothing. */
    static boolean stillBlocks(WaitKind kind, @Nullable Object subject) {
        Future<?> future = futureOf(subject);
        if (future != null) {
            return !future.isDone();
        } else if (kind == WaitKind.LOCK) {
            // A subclass could override the method.
            return (subject != null && subject.getClass() == StampedLock.class)
                    ? ((StampedLock) subject).isWriteLocked()
                    : Synchronizers.ownerOf(subject) != null;
        } else if (kind == WaitKind.SEMAPHORE) {
            return Synchronizers.countOf(subject) <= 0;
        } else if (kind == WaitKind.LATCH) {
            return Synchronizers.countOf(subject) > 0;
        }
        // A CompletableFuture forgets its waiter just before it unparks that thread.
        return (kind == WaitKind.STAGE || kind == WaitKind.FUTURE) && Fields.WAITER.of(subject) != null;
    }

    /** The thread that holds a lock, runs a future's task, or is being joined. */
    static @Nullable Thread ownerOf(WaitKind kind, @Nullable Object subject) {
        Object owner = switch (kind) {
            case JOIN -> subject;
            case FUTURE -> Fields.RUNNER.of(subject);
            default -> Synchronizers.ownerOf(subject);
        };
        return owner instanceof Thread thread ? thread : null;
    }

    private Type typeOf(Object blocker) {
        Type type = types.get(blocker.getClass());
        return type != null ? type : types.putIfAbsent(blocker.getClass(), inspect(blocker));
    }

    private static Type inspect(Object blocker) {
        String name = blocker.getClass().getName();
        boolean ofJdk = name.startsWith(CONCURRENT);
        int inner = ofJdk ? name.indexOf('$') : -1;
        String outer =
                CodeName.ofClass(inner < 0 ? name : name.substring(0, inner)).simpleName();
        if (blocker instanceof Condition) {
            return new Type(WaitKind.CONDITION, ofJdk ? "Condition" : outer);
        } else if (blocker instanceof FutureTask) {
            return new Type(WaitKind.FUTURE, "Future");
        } else if (blocker instanceof ForkJoinTask && futureOf(blocker) != null) {
            boolean adapter = ofJdk && !outer.equals("ConcurrentHashMap");
            return adapter ? new Type(WaitKind.FUTURE, "Future") : new Type(WaitKind.FORKED_TASK, "ForkJoinTask");
        } else if (blocker instanceof Future && !ofJdk) {
            return new Type(WaitKind.FUTURE, outer);
        }
        return new Type(ofJdk ? kindOfJdk(outer) : WaitKind.PARK, outer);
    }

    private static WaitKind kindOfJdk(String outerClass) {
        return switch (outerClass) {
            case "ReentrantLock", "ReentrantReadWriteLock", "StampedLock" -> WaitKind.LOCK;
            case "Semaphore" -> WaitKind.SEMAPHORE;
            case "CountDownLatch" -> WaitKind.LATCH;
            case "CompletableFuture" -> WaitKind.STAGE;
            default -> WaitKind.PARK;
        };
    }

    /** A class of its own, so that a program which never waits loads none of these classes. */
    private static final class Fields {
        static final PrivateField INTERRUPTIBLE =
                PrivateField.ofJdk(CONCURRENT + "CompletableFuture$Signaller", "interruptible");
        static final PrivateField RUNNER = PrivateField.ofJdk(CONCURRENT + "FutureTask", "runner");
        static final PrivateField WAITER = PrivateField.ofJdk(CONCURRENT + "CompletableFuture$Signaller", "thread");
    }
}
