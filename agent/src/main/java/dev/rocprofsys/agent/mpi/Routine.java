package dev.rocprofsys.agent.mpi;

import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Name;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One method of a binding, and what its parameters mean. The types tell most of that: a datatype follows its count, and
 * the numbers that are left have their names from the table.
 */
final class Routine {
    static final int ABSENT = -1;

    private static final Set<String> POLLS =
            Set.of("MPI_Test", "MPI_Testall", "MPI_Iprobe", "MPI_Improbe", "MPI_Request_get_status", "MPI_Win_test");

    enum Role {
        NUMBER,
        PEER,
        TAG,
        SEND_TYPE,
        RECEIVE_TYPE,
        OPERATION,
        REQUESTS
    }

    record Parameter(int index, Name key, Role role) {}

    /** Where a buffer's count and datatype are among the arguments. */
    record Buffer(int count, int type) {}

    final Name name;
    final Kind kind;
    final Share sends;
    final Share receives;
    final String method;
    final Class<?> returnType;
    final boolean isOnCommunicator;
    final @Nullable Name resultKey;

    /** Whether it tells, by a null or false result, that there was nothing yet. */
    final boolean polls;

    final Parameter[] parameters;

    // A routine with one buffer has it in both places.
    final Buffer sendBuffer;
    final Buffer receiveBuffer;

    // Indexes of arguments, or ABSENT.
    final int dest;
    final int sendTag;
    final int source;
    final int receiveTag;
    final int root;
    final int operation;

    Routine(Routines.Row row, String method, MethodType type, boolean isOnCommunicator, Names names) {
        this.name = names.of(row.name());
        this.kind = row.kind();
        this.sends = row.sends();
        this.receives = row.receives();
        this.method = method;
        this.returnType = type.returnType();
        this.isOnCommunicator = isOnCommunicator;
        this.resultKey = kind == Kind.QUERY ? names.of(row.numbers().get(0)) : null;
        this.polls = POLLS.contains(row.name());

        List<Buffer> buffers = buffersOf(type);
        // The second buffer of a one-sided call is another rank's.
        boolean twoSided = isOnCommunicator && buffers.size() > 1;
        sendBuffer = buffers.isEmpty() ? new Buffer(ABSENT, ABSENT) : buffers.get(0);
        receiveBuffer = twoSided ? buffers.get(1) : sendBuffer;

        List<Parameter> found = new ArrayList<>();
        Iterator<String> numbers = row.numbers().iterator();
        for (int i = 0; i < type.parameterCount(); i++) {
            String parameter = type.parameterType(i).getSimpleName();
            boolean isNumber = parameter.equals("int") || parameter.equals("long");
            if (i == sendBuffer.type()) {
                found.add(new Parameter(i, names.of(twoSided ? "sendtype" : "datatype"), Role.SEND_TYPE));
            } else if (i == receiveBuffer.type()) {
                found.add(new Parameter(i, names.of("recvtype"), Role.RECEIVE_TYPE));
            } else if (isNumber && (i == sendBuffer.count() || i == receiveBuffer.count())) {
                String side = !twoSided ? "" : i == sendBuffer.count() ? "send" : "recv";
                found.add(new Parameter(i, names.of(side + "count"), Role.NUMBER));
            } else if (parameter.equals("Op")) {
                found.add(new Parameter(i, names.of("op"), Role.OPERATION));
            } else if (parameter.equals("Request[]") || parameter.equals("Prequest[]")) {
                found.add(new Parameter(i, names.of("count"), Role.REQUESTS));
            } else if (isNumber && numbers.hasNext() && !isOffset(type, i) && !isCount(buffers, i)) {
                String key = numbers.next();
                found.add(new Parameter(i, names.of(key), roleOf(key)));
            }
        }
        parameters = found.toArray(new Parameter[0]);
        dest = indexOf("dest");
        sendTag = Math.max(indexOf("tag"), indexOf("sendtag"));
        source = indexOf("source");
        receiveTag = Math.max(indexOf("tag"), indexOf("recvtag"));
        root = indexOf("root");
        operation = indexOf("op");
    }

    private int indexOf(String key) {
        for (Parameter parameter : parameters) {
            if (parameter.key().text().equals(key)) {
                return parameter.index();
            }
        }
        return ABSENT;
    }

    /** In MPJ Express, whose methods have capitals, each array is followed by where in it to start. */
    private boolean isOffset(MethodType type, int index) {
        return Character.isUpperCase(method.charAt(0)) && index > 0 && type.parameterType(index - 1) == Object.class;
    }

    private static boolean isCount(List<Buffer> buffers, int index) {
        return buffers.stream().anyMatch(buffer -> buffer.count() == index);
    }

    private static Role roleOf(String key) {
        return switch (key) {
            case "dest", "source", "target_rank" -> Role.PEER;
            case "tag", "recvtag" -> Role.TAG;
            default -> Role.NUMBER;
        };
    }

    private static List<Buffer> buffersOf(MethodType type) {
        List<Buffer> buffers = new ArrayList<>();
        for (int i = 1; i < type.parameterCount(); i++) {
            if (type.parameterType(i).getSimpleName().equals("Datatype")) {
                Class<?> before = type.parameterType(i - 1);
                boolean hasDisplacements = before == int[].class && type.parameterType(i - 2) == int[].class;
                boolean hasCount = before == int.class || before == int[].class;
                buffers.add(new Buffer(hasDisplacements ? i - 2 : hasCount ? i - 1 : ABSENT, i));
            }
        }
        return buffers;
    }
}
