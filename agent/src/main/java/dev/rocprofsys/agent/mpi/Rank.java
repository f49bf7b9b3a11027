package dev.rocprofsys.agent.mpi;

import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.recording.Recording;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one rank's books, before and after each of its calls. That goes on while recording is paused, or the counts would
 * fall behind those of the other ranks. The lock is never held during a call, and only the rank's own threads take it.
 */
final class Rank {
    /** A cumulative count of bytes. */
    static final class Total {
        final AtomicLong bytes = new AtomicLong();
        volatile Name name;

        Total(Name name) {
            this.name = name;
        }
    }

    private static final String SENT = "MPI Comm Send";
    private static final String RECEIVED = "MPI Comm Recv";

    final Binding binding;
    final Total sent;
    final Total received;

    private final Names names;
    private final boolean isProcess;
    private final Handles handles;
    private final Requests requests;

    Rank(Binding binding, Recording recording, MemoryBudget budget) {
        this.binding = binding;
        this.names = recording.buffers().names();
        this.isProcess = binding instanceof OpenMpi || recording.program().rank() != null;
        this.handles = new Handles(binding, names, budget);
        this.requests = new Requests(binding);
        this.sent = new Total(names.of(SENT));
        this.received = new Total(names.of(RECEIVED));
    }

    synchronized void before(Call call) throws ReflectiveOperationException {
        Routine routine = call.routine;
        Object handle = call.communicatorHandle();
        call.communicator = handle == null ? null : handles.communicator(handle);
        if (routine.sendBuffer.type() != Routine.ABSENT) {
            measure(call);
        }
        switch (routine.kind) {
            case SEND, SEND_AND_RECEIVE ->
                send(call, call.on(), call.number(routine.dest), call.number(routine.sendTag));
            case START -> startSends(call);
            case COMPLETE, COMPLETE_SOME -> {
                call.awaitsReceives = requests.setAwaited(call, true);
                call.standIn = call.awaitsReceives ? binding.withStatuses(routine) : null;
            }
            case FREE_REQUEST -> requests.free(call.self);
            default -> {}
        }
    }

    void after(Call call, @Nullable Object result) throws ReflectiveOperationException {
        boolean hasNews = switch (call.routine.kind) {
            case PLAIN, QUERY, SEND -> false;
            case COMPLETE, COMPLETE_SOME -> call.awaitsReceives;
            default -> true;
        };
        if (hasNews) {
            learn(call, result);
        }
    }

    synchronized void afterFailure(Call call) {
        Routine routine = call.routine;
        switch (routine.kind) {
            case SEND -> call.on().unsend(call.number(routine.dest), call.number(routine.sendTag));
            // A message that was too long has been taken, and one with a bad argument has not.
            case RECEIVE -> call.on().loseCountOfReceives();
            case SEND_AND_RECEIVE -> call.on().loseCount();
            case COMPLETE, COMPLETE_SOME -> requests.abandon(call);
            case START -> handles.loseCount();
            default -> {}
        }
    }

    /** For a call that went unseen, or half seen. */
    synchronized void loseCount() {
        handles.loseCount();
    }

    private synchronized void learn(Call call, @Nullable Object result) throws ReflectiveOperationException {
        Kind kind = call.routine.kind;
        switch (kind) {
            case INIT -> initialize(call);
            case START -> startReceives(call);
            case COMPLETE, COMPLETE_SOME -> requests.complete(call, result);
            case CANCEL -> requests.cancel(call.self);
            case FREE_COMMUNICATOR -> handles.free(call.target());
            default -> {
                if (result != null) {
                    learnFrom(call, kind, result);
                }
            }
        }
    }

    private void learnFrom(Call call, Kind kind, Object result) throws ReflectiveOperationException {
        switch (kind) {
            case RECEIVE, SEND_AND_RECEIVE -> deliver(call, match(call, result));
            case POST_RECEIVE -> requests.post(receiveOf(call), result, call.target());
            case PROBE -> {
                call.probed = receiveOf(call);
                binding.read(result, call.probed);
            }
            case MATCH -> {
                call.probed = match(call, result);
                requests.follow(call.probed, call.target());
            }
            case RECEIVE_MATCHED -> deliver(call, requests.take(call.self));
            case POST_MATCHED -> {
                Receive claimed = requests.take(call.self);
                if (claimed != null) {
                    requests.follow(claimed, result);
                }
            }
            case PREPARE_SEND, PREPARE_RECEIVE -> requests.prepare(result, persistentOf(call));
            case DUPLICATE, CREATE, JOIN -> call.created = handles.create(kind, call.on(), result);
            default -> {}
        }
    }

    private void initialize(Call call) throws ReflectiveOperationException {
        int rank = handles.initialize();
        if (!isProcess) {
            call.recorder.track().rename("rank " + rank);
            sent.name = names.of(SENT + " [" + rank + "]");
            received.name = names.of(RECEIVED + " [" + rank + "]");
        }
    }

    private void measure(Call call) throws ReflectiveOperationException {
        Routine routine = call.routine;
        call.sendType = handles.type(call.argument(routine.sendBuffer.type()));
        call.receiveType = routine.receiveBuffer.type() == routine.sendBuffer.type()
                ? call.sendType
                : handles.type(call.argument(routine.receiveBuffer.type()));
        call.operation =
                routine.operation == Routine.ABSENT ? null : handles.operation(call.argument(routine.operation));
        call.sentBytes = bytesOf(call, routine.sends, routine.sendBuffer, call.sendType);
        call.receivedBytes = bytesOf(call, routine.receives, routine.receiveBuffer, call.receiveType);
    }

    private static long bytesOf(Call call, Share share, Routine.Buffer buffer, Handles.@Nullable Type type) {
        if (share == Share.NONE || type == null || type.bytes() < 0) {
            return Binding.UNKNOWN;
        }
        Object count = call.argument(buffer.count());
        long elements;
        if (call.routine.dest != Routine.ABSENT || call.communicator == null) {
            elements = share.elements(count, false, 0, 1);
        } else {
            Membership place = call.communicator.membership;
            if (place == null || place.isInter()) {
                return Binding.UNKNOWN;
            }
            boolean isRoot = call.routine.root != Routine.ABSENT && call.number(call.routine.root) == place.rank();
            elements = share.elements(count, isRoot, place.rank(), place.size());
        }
        return elements < 0 ? Binding.UNKNOWN : elements * type.bytes();
    }

    private static void send(Call call, Communicator communicator, int dest, int tag) {
        if (dest < 0) {
            call.sentBytes = Binding.UNKNOWN;
        } else {
            call.addArrow(communicator.send(dest, tag));
        }
    }

    private void startSends(Call call) {
        for (int i = 0; i < call.requestCount(); i++) {
            Requests.Persistent request = requests.prepared(call.request(i));
            if (request != null && request.sends() && request.peer() >= 0) {
                send(call, request.communicator(), request.peer(), request.tag());
                call.sentBytes = request.bytes() < 0 ? call.sentBytes : Math.max(call.sentBytes, 0) + request.bytes();
            }
        }
    }

    private void startReceives(Call call) {
        for (int i = 0; i < call.requestCount(); i++) {
            Requests.Persistent request = requests.prepared(call.request(i));
            if (request != null && !request.sends()) {
                Receive receive =
                        requests.receive(request.communicator(), request.peer(), request.tag(), request.bytes());
                requests.post(receive, Objects.requireNonNull(call.request(i)), request.handle());
            }
        }
    }

    private static Requests.Persistent persistentOf(Call call) {
        Routine routine = call.routine;
        boolean sends = routine.kind == Kind.PREPARE_SEND;
        return new Requests.Persistent(
                sends,
                call.on(),
                call.target(),
                call.number(sends ? routine.dest : routine.source),
                call.number(routine.sendTag),
                sends ? bytesOf(call, Share.ONE, routine.sendBuffer, call.sendType) : call.elementBytes());
    }

    private Receive receiveOf(Call call) {
        Routine routine = call.routine;
        return requests.receive(
                call.on(), call.number(routine.source), call.number(routine.receiveTag), call.elementBytes());
    }

    /** A blocking receive counts as posted when it returns, since its thread can post nothing meanwhile. */
    private Receive match(Call call, Object status) throws ReflectiveOperationException {
        Receive receive = receiveOf(call);
        binding.read(status, receive);
        if (!receive.isVoid()) {
            receive.communicator.take(receive, requests);
        }
        return receive;
    }

    private static void deliver(Call call, @Nullable Receive receive) {
        if (receive != null && !receive.isVoid()) {
            call.received.add(receive);
        }
    }
}
