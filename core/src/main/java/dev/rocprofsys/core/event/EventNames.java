package dev.rocprofsys.core.event;

/** The names of the agent's slices, instants, tracks and counters. Those of waits are in {@link WaitKind}. */
public final class EventNames {
    public static final String THREAD_START = "Thread.start";
    public static final String THREAD_LIFE = "Thread.run";
    public static final String VIRTUAL_THREAD_LIFE = "VirtualThread.run";
    public static final String PROCESS_START = "ProcessBuilder.start";

    // Each of these is followed by the name of the user's code or program.
    public static final String TASK_PREFIX = "task ";
    public static final String SUBMIT_PREFIX = "submit ";
    public static final String PARALLEL_PREFIX = "parallel ";
    public static final String PROCESS_PREFIX = "process ";
    public static final String GC_PREFIX = "GC ";
    public static final String TEST_PREFIX = "test ";
    public static final String SUITE_PREFIX = "suite ";
    public static final String FIXTURE_PREFIX = "fixture ";

    /** The call in which a thread takes a request up. The request itself is on the track {@link #REQUESTS_TRACK}. */
    public static final String SERVE_REQUEST = "serve request";
    /** The instant at which a thread has answered a request. */
    public static final String RESPOND = "respond";

    // Instants.
    public static final String SUBMIT = "submit";
    public static final String FORK = "fork";
    public static final String HAND_OFF = "handOff";
    public static final String TAKE_OVER = "takeOver";
    public static final String WAKE = "wake";
    /** Stands for many waits of one thread that were too short, or came too fast, to be slices. */
    public static final String SUMMED_WAITS = "summed waits";
    /** A reading of one thread's clocks, on the track {@link #THREAD_TIMES_TRACK}. */
    public static final String THREAD_TIMES = "thread times";

    // The instants at which a thread ends another's wait.
    public static final String UNPARK = "unpark";
    public static final String UNLOCK = "unlock";
    public static final String SIGNAL = "signal";
    public static final String NOTIFY = "notify";
    public static final String THREAD_EXIT = "Thread.exit";
    public static final String FUTURE_COMPLETE = "Future.complete";
    public static final String FUTURE_CANCEL = "Future.cancel";
    public static final String STAGE_COMPLETE = "CompletableFuture.complete";
    public static final String LATCH_OPEN = "CountDownLatch.countDown";
    public static final String BARRIER_TRIP = "CyclicBarrier.trip";
    public static final String PHASER_ADVANCE = "Phaser.advance";

    public static final String VIRTUAL_THREADS_TRACK = "Virtual threads";
    public static final String CHILD_PROCESSES_TRACK = "Child processes";
    public static final String REQUESTS_TRACK = "Requests";
    public static final String THREAD_TIMES_TRACK = "Thread times";

    /** The path of a read from {@code System.in}. */
    public static final String STANDARD_INPUT = "/dev/stdin";

    /** Follows a slice's name, for the counter of those that were not recorded. */
    public static final String THROTTLED_SUFFIX = " (throttled)";
    /** Follows a slice's name, for the counter of their nanoseconds, as estimated from those that were. */
    public static final String THROTTLED_TIME_SUFFIX = " (throttled time)";

    private EventNames() {}
}
