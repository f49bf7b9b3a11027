package dev.rocprofsys.agent.mpi;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Follows a rank's receives to the calls that complete them, and remembers what its persistent requests do. */
final class Requests implements Communicator.Peek {
    /** @param bytes those of the message for a send, and of one element for a receive */
    record Persistent(boolean sends, Communicator communicator, Object handle, int peer, int tag, long bytes) {}

    private final Binding binding;

    /** By request, or by the message that a probe has claimed. */
    private final IdentityHashMap<Object, Receive> pending = new IdentityHashMap<>();

    private final Map<Object, Persistent> persistent = new WeakHashMap<>();

    Requests(Binding binding) {
        this.binding = binding;
    }

    /** A receive as the program asked for it. */
    Receive receive(Communicator communicator, int source, int tag, long elementBytes) {
        return new Receive(
                communicator,
                source == binding.anySource ? Receive.ANY : source,
                tag == binding.anyTag ? Receive.ANY : tag,
                elementBytes);
    }

    void post(Receive receive, Object request, Object communicator) {
        if (pending.size() >= Communicator.MAX_POSTED) {
            receive.communicator.loseCountOfReceives();
        } else if (!receive.isVoid()) {
            receive.handle = communicator;
            receive.communicator.post(receive);
            follow(receive, request);
        }
    }

    void follow(Receive receive, Object request) {
        receive.request = request;
        pending.put(request, receive);
    }

    /** Stops following a request, and returns its receive. */
    @Nullable
    Receive take(@Nullable Object request) {
        Receive receive = pending.isEmpty() ? null : pending.remove(request);
        if (receive != null) {
            receive.request = null;
        }
        return receive;
    }

    void prepare(Object request, Persistent what) {
        persistent.put(request, what);
    }

    @Nullable
    Persistent prepared(@Nullable Object request) {
        return persistent.get(request);
    }

    /** Notes that the call is about to wait for or test its requests, or has. Tells whether any is a receive. */
    boolean setAwaited(Call call, boolean value) {
        boolean any = false;
        for (int i = 0; !pending.isEmpty() && i < call.requestCount(); i++) {
            Receive receive = pending.get(call.request(i));
            if (receive != null) {
                receive.isAwaited = value;
                any = true;
            }
        }
        return any;
    }

    /** Hands the call the receives that its statuses are about. */
    void complete(Call call, @Nullable Object statuses) throws ReflectiveOperationException {
        if (statuses instanceof Object[] many) {
            for (int i = 0; i < many.length; i++) {
                complete(call, many[i], i);
            }
        } else {
            complete(call, statuses, 0);
        }
        // Only now, since the later statuses may tell what an earlier wildcard took.
        for (int i = 0; i < call.received.size(); i++) {
            Receive receive = call.received.get(i);
            receive.communicator.pair(receive, this);
        }
        if (call.received.size() < call.requestCount()) {
            setAwaited(call, false);
        }
    }

    /** A wait or test has failed, and it is not known which of its receives took a message. */
    void abandon(Call call) {
        for (int i = 0; i < call.requestCount(); i++) {
            Receive receive = take(call.request(i));
            if (receive != null) {
                receive.communicator.loseCountOfReceives();
            }
        }
    }

    /** A receive can be cancelled at once or not at all, and its status tells which. */
    void cancel(@Nullable Object request) throws ReflectiveOperationException {
        Receive receive = pending.get(request);
        if (receive != null) {
            at(receive);
            if (receive.isVoid()) {
                receive.communicator.withdraw(receive);
                take(request);
            }
        }
    }

    /** For the last moment at which the request can be asked. Its receive still takes a message. */
    void free(@Nullable Object request) throws ReflectiveOperationException {
        persistent.remove(request);
        Receive receive = pending.get(request);
        if (receive != null && receive.isWild()) {
            at(receive);
            if (receive.isWild()) {
                receive.communicator.loseCountOfReceives();
            }
        }
        take(request);
    }

    @Override
    public void at(Receive receive) throws ReflectiveOperationException {
        if (receive.request != null && receive.handle != null && !receive.isAwaited && !receive.isNumbered) {
            binding.peek(receive, receive.request, receive.handle);
        }
    }

    private void complete(Call call, @Nullable Object status, int position) throws ReflectiveOperationException {
        if (status == null) {
            return;
        }
        int index = call.routine.kind == Kind.COMPLETE_SOME ? binding.indexOf(status) : position;
        Receive receive = index >= 0 && index < call.requestCount() ? take(call.request(index)) : null;
        if (receive != null) {
            binding.read(status, receive);
            if (receive.isVoid()) {
                receive.communicator.withdraw(receive);
            } else {
                call.received.add(receive);
            }
        }
    }
}
