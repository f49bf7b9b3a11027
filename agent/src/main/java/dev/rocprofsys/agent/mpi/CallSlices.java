package dev.rocprofsys.agent.mpi;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import org.jspecify.annotations.Nullable;

/** Writes calls. The arguments go on the begin, so that the trace of a job that hung shows what each rank waited for. */
final class CallSlices {
    private final Losses losses;
    private final Names names;
    private final Name category;
    private final Name counters;
    private final Name wake;
    private final Name comm;
    private final Name bytes;
    private final Name receivedBytes;
    private final Name statusSource;
    private final Name statusTag;
    private final Name returned;

    CallSlices(Buffers buffers) {
        losses = buffers.losses();
        names = buffers.names();
        category = names.of(Categories.MPI);
        counters = names.of(Categories.COMM_DATA);
        wake = names.of("wake");
        comm = names.of("comm");
        bytes = names.of("bytes");
        receivedBytes = names.of("recv_bytes");
        statusSource = names.of("status_source");
        statusTag = names.of("status_tag");
        returned = names.of("return");
    }

    int begin(Call call) {
        if (!call.recorder.records(category)) {
            return Recorder.NO_SLICE;
        }
        Recorder event = call.recorder.begin(category, call.routine.name);
        for (Routine.Parameter parameter : call.routine.parameters) {
            add(event, parameter, call);
        }
        if (call.communicator != null) {
            event.arg(comm, call.communicator.name);
        }
        if (call.sentBytes >= 0) {
            event.arg(bytes, call.sentBytes);
        }
        for (int i = 0; i < call.arrowCount; i++) {
            event.arrowOut(call.arrows[i]);
        }
        return event.open();
    }

    void succeed(Call call, int slice, @Nullable Object result, long time) {
        Recorder recorder = call.recorder;
        long taken = call.receivedBytes;
        for (int i = 0; i < call.received.size(); i++) {
            Receive receive = call.received.get(i);
            taken = receive.bytes < 0 ? taken : Math.max(taken, 0) + receive.bytes;
            if (slice != Recorder.NO_SLICE) {
                wake(recorder, receive, call.received.size() > 1, time);
            }
        }
        Recorder outcome = recorder.amend(slice).arg(returned, 0);
        Receive only = call.received.size() == 1 ? call.received.get(0) : call.probed;
        if (only != null && !only.isVoid()) {
            outcome.arg(statusSource, only.source).arg(statusTag, only.tag);
        }
        if (taken >= 0) {
            outcome.arg(call.sentBytes >= 0 ? receivedBytes : bytes, taken);
        }
        addResult(outcome, call, result);
        outcome.commit();
        recorder.end(slice, time);
        count(recorder, call.rank.sent, call.sentBytes, time);
        count(recorder, call.rank.received, taken, time);
    }

    void fail(Call call, int slice, Throwable thrown, long time) throws ReflectiveOperationException {
        int errorClass = call.rank.binding.errorClass(thrown);
        Recorder outcome = call.recorder
                .amend(slice)
                .arg(names.of("exception"), names.of(thrown.getClass().getName()));
        if (errorClass != 0) {
            outcome.arg(returned, errorClass);
        }
        outcome.commit();
        call.recorder.end(slice, time);
    }

    private void add(Recorder event, Routine.Parameter parameter, Call call) {
        Object value = call.argument(parameter.index());
        Name label = switch (parameter.role()) {
            case SEND_TYPE -> call.sendType == null ? null : call.sendType.name();
            case RECEIVE_TYPE -> call.receiveType == null ? null : call.receiveType.name();
            case OPERATION -> call.operation;
            case PEER -> labelOfPeer(call.number(parameter.index()), call.rank.binding);
            case TAG -> call.number(parameter.index()) == call.rank.binding.anyTag ? names.of("MPI_ANY_TAG") : null;
            case NUMBER, REQUESTS -> null;
        };
        if (label != null) {
            event.arg(parameter.key(), label);
        } else if (value instanceof Integer number) {
            event.arg(parameter.key(), number.longValue());
        } else if (value instanceof Long number) {
            event.arg(parameter.key(), number.longValue());
        } else if (value instanceof Object[] requests) {
            event.arg(parameter.key(), requests.length);
        }
    }

    private @Nullable Name labelOfPeer(int peer, Binding binding) {
        if (peer == binding.anySource) {
            return names.of("MPI_ANY_SOURCE");
        }
        return peer == binding.noProcess ? names.of("MPI_PROC_NULL") : null;
    }

    private void addResult(Recorder outcome, Call call, @Nullable Object result) {
        if (call.routine.resultKey != null && result instanceof Integer number) {
            outcome.arg(call.routine.resultKey, number.longValue());
        } else if (call.created != null) {
            outcome.arg(names.of("newcomm"), call.created.name);
        } else if (call.routine.polls) {
            outcome.arg(names.of("flag"), result != null && !result.equals(false));
        }
    }

    private void wake(Recorder recorder, Receive receive, boolean isOneOfMany, long time) {
        Recorder event = recorder.instant(category, wake, time).arrowIn(receive.arrow);
        if (isOneOfMany) {
            event.arg(statusSource, receive.source).arg(statusTag, receive.tag);
            if (receive.bytes >= 0) {
                event.arg(bytes, receive.bytes);
            }
        }
        if (event.commit() && receive.arrow == Recorder.NO_ARROW) {
            losses.drop(Losses.Cause.ARROW, 1);
        }
    }

    private void count(Recorder recorder, Rank.Total total, long more, long time) {
        if (more > 0) {
            recorder.counter(counters, total.name, bytes, time, (double) total.bytes.addAndGet(more));
        }
    }
}
