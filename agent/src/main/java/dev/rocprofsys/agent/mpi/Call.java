package dev.rocprofsys.agent.mpi;

import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The outermost call of one thread, reused for the next. {@link Rank} fills it in, and {@link CallSlices} writes it. */
final class Call implements BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object> {
    private static final Object[] NO_ARGUMENTS = {};

    final Rank rank;
    final Recorder recorder;
    final List<Receive> received = new ArrayList<>();

    /** Also while the agent asks the binding something, so that its own calls are not recorded. */
    boolean isRunning;

    @SuppressWarnings("NullAway.Init") // Set by begin.
    Routine routine;

    @Nullable
    Object self;

    @Nullable
    Communicator communicator;

    @Nullable
    Communicator created;

    @Nullable
    Receive probed;

    @Nullable
    Name operation;

    @Nullable
    MethodHandle standIn;

    Handles.@Nullable Type sendType;
    Handles.@Nullable Type receiveType;
    long sentBytes;
    long receivedBytes;
    boolean awaitsReceives;
    long[] arrows = new long[1];
    int arrowCount;

    private final CallSlices slices;
    private final Consumer<Throwable> faults;
    private @Nullable Object[] arguments = NO_ARGUMENTS;
    private int slice;

    Call(Rank rank, Recorder recorder, CallSlices slices, Consumer<Throwable> faults) {
        this.rank = rank;
        this.recorder = recorder;
        this.slices = slices;
        this.faults = faults;
    }

    void begin(Routine called, @Nullable Object receiver, @Nullable Object[] given)
            throws ReflectiveOperationException {
        routine = called;
        self = receiver;
        arguments = given;
        sentBytes = Binding.UNKNOWN;
        receivedBytes = Binding.UNKNOWN;
        arrowCount = 0;
        isRunning = true;
        try {
            rank.before(this);
            slice = slices.begin(this);
        } catch (ReflectiveOperationException | RuntimeException | Error fault) {
            clear();
            rank.loseCount();
            throw fault;
        }
    }

    /** Ends the call. Returns what the program is to get, if {@link #standIn} has run. */
    @Override
    public @Nullable Object apply(@Nullable Object result, @Nullable Throwable thrown) {
        Object answer = null;
        try {
            long now = System.nanoTime();
            answer = standIn == null ? null : rank.binding.withoutStatuses(routine, result);
            if (thrown == null) {
                rank.after(this, result);
                slices.succeed(this, slice, result, now);
            } else {
                rank.afterFailure(this);
                slices.fail(this, slice, thrown, now);
            }
        } catch (ReflectiveOperationException | RuntimeException | Error fault) {
            recorder.end(slice);
            rank.loseCount();
            faults.accept(fault);
        } finally {
            clear();
        }
        return answer;
    }

    @Nullable
    Object argument(int index) {
        return index == Routine.ABSENT ? null : arguments[index];
    }

    int number(int index) {
        return (Integer) Objects.requireNonNull(arguments[index]);
    }

    /** The object whose method it is. */
    Object target() {
        return Objects.requireNonNull(self);
    }

    Communicator on() {
        return Objects.requireNonNull(communicator);
    }

    @Nullable
    Object communicatorHandle() {
        return routine.isOnCommunicator ? self : routine.kind == Kind.MATCH ? arguments[2] : null;
    }

    long elementBytes() {
        return receiveType == null ? Binding.UNKNOWN : receiveType.bytes();
    }

    /** A routine of requests is a method of one, or takes an array. */
    int requestCount() {
        return self != null ? 1 : arguments[0] instanceof Object[] requests ? requests.length : 0;
    }

    @Nullable
    Object request(int index) {
        return self != null ? self : ((Object[]) Objects.requireNonNull(arguments[0]))[index];
    }

    void addArrow(long arrow) {
        if (arrowCount == arrows.length) {
            arrows = Arrays.copyOf(arrows, 2 * arrowCount);
        }
        arrows[arrowCount++] = arrow;
    }

    /** Lets go of the program's buffers. */
    private void clear() {
        isRunning = false;
        self = null;
        arguments = NO_ARGUMENTS;
        created = null;
        probed = null;
        standIn = null;
        receiveType = null;
        received.clear();
    }
}
