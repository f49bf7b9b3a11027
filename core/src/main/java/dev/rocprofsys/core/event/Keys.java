package dev.rocprofsys.core.event;

/** The keys of the arguments of the agent's slices and instants. */
public final class Keys {
    public static final String EXCEPTION = "exception";
    public static final String PACKAGE = "package";
    /** The slice's times are right to a few milliseconds only. */
    public static final String APPROXIMATE = "approximate";

    // Threads and processes.
    public static final String THREAD = "thread";
    public static final String TID = "tid";
    public static final String PARENT_TID = "parent_tid";
    public static final String ALREADY_RUNNING = "already_running";
    public static final String COMMAND = "command";
    public static final String PID = "pid";
    public static final String ERROR = "error";
    public static final String EXIT_CODE = "exit_code";

    // A thread's clocks, each counted from the thread's start.
    public static final String CPU = "cpu_ns";
    /** Time spent ready to run, without a core. */
    public static final String RUNNABLE = "runnable_ns";
    /** Time that a pool's thread spent waiting for a task, or any thread in {@code select}. */
    public static final String IDLE = "idle_ns";
    /** The part of {@link #IDLE} that was spent in {@code select}, which marks an event loop. */
    public static final String SELECT = "select_ns";

    // Tasks.
    public static final String POOL = "pool";
    public static final String QUEUE_WAIT = "queue_wait_ns";
    public static final String PARALLELISM = "parallelism";

    // Requests and tests.
    public static final String STATUS = "status";
    /** How many of an endpoint's requests had a status of 500 or more. */
    public static final String ERRORS = "errors";
    /** An endpoint's counts by {@link LatencyBuckets}, with spaces between them, from {@link #FIRST_BUCKET} on. */
    public static final String BUCKETS = "buckets";

    public static final String FIRST_BUCKET = "first_bucket";

    // Waits.
    /** The label of a {@link WaitKind}. */
    public static final String KIND = "kind";
    /** The identity of what the thread waited for, as in {@code Semaphore@1b6d3586}. */
    public static final String LOCK = "lock";
    /** One {@code package.Class.method:line} on each line, the innermost first. */
    public static final String STACK = "stack";

    public static final String OWNER = "owner";
    public static final String OWNER_TID = "owner_tid";
    public static final String NOTIFIER = "notifier";
    public static final String TIMED_OUT = "timedOut";
    public static final String PINNED = "pinned";
    public static final String ADDRESS = "address";
    public static final String PORT = "port";
    public static final String PATH = "path";
    public static final String BYTES_READ = "bytesRead";
    public static final String BYTES_WRITTEN = "bytesWritten";
    /** The wait had lasted for a while when its begin was written, and may never have ended. */
    public static final String LASTING = "lasting";
    /** On the end of a {@link #LASTING} wait that was still going on when the recording stopped. */
    public static final String UNFINISHED = "unfinished";

    // Summed waits.
    /** The name that each of the waits would have had as a slice. */
    public static final String CALL = "call";

    public static final String COUNT = "count";
    public static final String TOTAL = "total_ns";
    /** The time from the begin of the first of the waits to the instant. */
    public static final String SPAN = "span_ns";
    /** The thread that ended the latest of the waits. */
    public static final String WAKER_TID = "waker_tid";
    /** The waits are those of virtual threads, and the instant is on the track of their carrier. */
    public static final String VIRTUAL = "virtual";

    private Keys() {}
}
