package dev.rocprofsys.core.event;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a thread waits for. Every wait has one as its argument {@link Keys#KIND}. */
public enum WaitKind {
    JOIN(Categories.PTHREAD, "Thread.join"),
    PROCESS(Categories.PTHREAD, "Process.waitFor"),
    FUTURE(Categories.PTHREAD, "Future.get"),
    STAGE(Categories.PTHREAD, "CompletableFuture.join"),
    FORKED_TASK(Categories.PTHREAD, "ForkJoinTask.join"),
    COMPLETION_SERVICE(Categories.PTHREAD, "CompletionService.take"),
    LATCH(Categories.PTHREAD, "CountDownLatch.await"),
    BARRIER(Categories.PTHREAD, "CyclicBarrier.await"),
    PHASER(Categories.PTHREAD, "Phaser.awaitAdvance"),

    /** A lock of {@code java.util.concurrent}, also inside a queue or a pool. */
    LOCK(Categories.PTHREAD, "Lock.lock"),
    SEMAPHORE(Categories.PTHREAD, "Semaphore.acquire"),
    /** A condition, as in most blocking queues. */
    CONDITION(Categories.PTHREAD, "Condition.await"),
    /** Any other park, as in a {@code SynchronousQueue} or a library's own synchronizer. */
    PARK(Categories.PTHREAD, "LockSupport.park"),

    MONITOR(Categories.PTHREAD, "synchronized"),
    NOTIFICATION(Categories.JVM, "Object.wait"),

    SLEEP(Categories.PTHREAD, "Thread.sleep"),
    SOCKET_READ(Categories.JVM, "socket read"),
    SOCKET_WRITE(Categories.JVM, "socket write"),
    SOCKET_CONNECT(Categories.JVM, "socket connect"),
    SOCKET_ACCEPT(Categories.JVM, "socket accept"),
    NAME_LOOKUP(Categories.JVM, "name lookup"),
    FILE_READ(Categories.JVM, "file read"),
    FILE_WRITE(Categories.JVM, "file write"),
    FILE_FORCE(Categories.JVM, "file force"),

    /** A call of {@code System.gc()}. */
    COLLECTION(Categories.JVM, "System.gc");

    private final String category;
    private final String sliceName;
    private final String label = name().toLowerCase(Locale.ROOT);

    WaitKind(String category, String sliceName) {
        this.category = category;
        this.sliceName = sliceName;
    }

    public static @Nullable WaitKind labelled(String label) {
        for (WaitKind kind : values()) {
            if (kind.label.equals(label)) {
                return kind;
            }
        }
        return null;
    }

    /** The value of the argument. */
    public String label() {
        return label;
    }

    public String category() {
        return category;
    }

    /** The name of the slice, unless the kind {@link #isNamedByCall} and the wait's stack is known. */
    public String sliceName() {
        return sliceName;
    }

    /** Whether the slice is named for the outermost call of the JDK's, such as {@code ArrayBlockingQueue.take}. */
    public boolean isNamedByCall() {
        return isBetween(LOCK, PARK);
    }

    /** Whether the thread waits for work to finish. That orders the program, so even a short wait is a slice. */
    public boolean isForCompletion() {
        return isBetween(JOIN, PHASER);
    }

    public boolean isForLock() {
        return this == LOCK || this == MONITOR;
    }

    /** Whether a clock, a peer or a disk ends the wait, and not a thread. */
    public boolean isForOutsideWorld() {
        return isBetween(SLEEP, FILE_FORCE);
    }

    public boolean isForFile() {
        return isBetween(FILE_READ, FILE_FORCE);
    }

    /** Whether the thread that unparks the waiter is the one that it has waited for. */
    public boolean isEndedByUnpark() {
        return isBetween(FUTURE, FORKED_TASK) || this == LATCH || isBetween(PHASER, SEMAPHORE) || this == PARK;
    }

    private boolean isBetween(WaitKind first, WaitKind last) {
        return compareTo(first) >= 0 && compareTo(last) <= 0;
    }
}
