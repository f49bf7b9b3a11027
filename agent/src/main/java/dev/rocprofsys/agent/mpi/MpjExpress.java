package dev.rocprofsys.agent.mpi;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** MPJ Express. Its Java devices know each process by a random UUID, and its native device by nothing. */
final class MpjExpress extends Binding {
    private final Class<?> statusType = type("mpjdev.Status");
    private final Field source = field(statusType, "source");
    private final Field tag = field(statusType, "tag");
    private final Field count = field(statusType, "count");
    private final Field index = field(statusType, "index");

    MpjExpress(Class<?> mpi) throws ReflectiveOperationException {
        super(mpi);
    }

    @Override
    String job() throws ReflectiveOperationException {
        Object[] processes = processesOf(constant("COMM_WORLD"));
        return processes == null ? jobByLauncher() : ask(processes[0], "uuid").toString();
    }

    @Override
    @Nullable
    Membership membership(Object communicator) throws ReflectiveOperationException {
        if (field(type("mpi.Comm"), "mpjdevComm").get(communicator) == null) {
            return null;
        }
        int[] own = worldRanks(ask(communicator, "Group"));
        int[] peers = (Boolean) ask(communicator, "Test_inter") ? worldRanks(ask(communicator, "Remote_group")) : own;
        int rank = (Integer) ask(communicator, "Rank");
        return rank < 0 ? null : Membership.of(rank, own, peers);
    }

    @Override
    long sizeOf(Object datatype) throws ReflectiveOperationException {
        int bytes = field(type("mpi.Datatype"), "byteSize").getInt(datatype);
        // Objects and packed buffers have none.
        return bytes > 0 ? bytes : UNKNOWN;
    }

    @Override
    void read(Object status, Receive receive) throws IllegalAccessException {
        int elements = count.getInt(status);
        long bytes = elements < 0 || receive.elementBytes < 0 ? UNKNOWN : elements * receive.elementBytes;
        receive.learn(source.getInt(status), tag.getInt(status), bytes);
    }

    @Override
    int indexOf(Object status) throws IllegalAccessException {
        return index.getInt(status);
    }

    /** The public test would complete the request. The device's does not, but tells only that the message is there. */
    @Override
    void peek(Receive receive, Object request, Object communicator) throws ReflectiveOperationException {
        Object inner = field(type("mpi.Request"), "req").get(request);
        String device = inner == null ? "" : inner.getClass().getName();
        if (device.equals("xdev.smpdev.SMPRecvRequest") && hasArrived(inner)) {
            Object status = field(type("xdev.smpdev.SMPRequest"), "status").get(inner);
            learn(receive, communicator, field(statusType, "srcID").get(status), tag.getInt(status));
        } else if (device.equals("xdev.niodev.NIORecvRequest") && hasArrived(inner)) {
            Class<?> type = type("xdev.niodev.NIORequest");
            Object thread = field(type, "srcHybUUID").get(inner);
            Object sender = thread != null ? thread : field(type, "srcUUID").get(inner);
            learn(receive, communicator, sender, field(type, "tag").getInt(inner));
        }
    }

    private boolean hasArrived(@Nullable Object request) throws ReflectiveOperationException {
        return type("mpjdev.Request").getMethod("itest").invoke(request) != null;
    }

    private void learn(Receive receive, Object communicator, Object sender, int actualTag)
            throws ReflectiveOperationException {
        Object[] processes = processesOf(communicator);
        for (int rank = 0; processes != null && rank < processes.length; rank++) {
            if (ask(processes[rank], "uuid").equals(sender)) {
                receive.learn(rank, actualTag, UNKNOWN);
            }
        }
    }

    private Object @Nullable [] processesOf(Object communicator) throws ReflectiveOperationException {
        Object device = field(type("mpi.Comm"), "mpjdevComm").get(communicator);
        Object group = field(type("mpjdev.Comm"), "group").get(device);
        return (Object[]) field(type("mpjdev.Group"), "ids").get(group);
    }

    private int[] worldRanks(Object group) throws ReflectiveOperationException {
        return translate("Translate_ranks", group, (Integer) ask(group, "Size"), ask(constant("COMM_WORLD"), "Group"));
    }
}
