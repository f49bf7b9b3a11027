package dev.rocprofsys.agent.mpi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Open MPI's Java bindings. A bad handle would abort the job, so null ones are never asked anything. */
final class OpenMpi extends Binding {
    // The places in Status.data. Its getters would cost a native call each.
    private static final int SOURCE = 0;
    private static final int TAG = 1;
    private static final int CANCELLED = 3;
    private static final int BYTES = 4;
    private static final int INDEX = 5;

    private final Object undefined = constant("UNDEFINED");
    private final Class<?> requestType = type("mpi.Request");
    private final Field data = field(type("mpi.Status"), "data");
    private final Method getStatus = requestType.getMethod("getStatus");
    private final Map<String, MethodHandle> twins = new HashMap<>();

    OpenMpi(Class<?> mpi) throws ReflectiveOperationException {
        super(mpi);
    }

    @Override
    String job() {
        return jobByLauncher();
    }

    @Override
    @Nullable
    Membership membership(Object communicator) throws ReflectiveOperationException {
        if ((Boolean) ask(communicator, "isNull")) {
            return null;
        }
        int[] own = worldRanks(ask(communicator, "getGroup"));
        int[] peers = (Boolean) ask(communicator, "isInter") ? worldRanks(ask(communicator, "getRemoteGroup")) : own;
        return Membership.of((Integer) ask(communicator, "getRank"), own, peers);
    }

    @Override
    long sizeOf(Object datatype) throws ReflectiveOperationException {
        if ((Boolean) ask(datatype, "isNull") || !isRunning()) {
            return UNKNOWN;
        }
        // The public method counts in the base type, and rounds down.
        Method size = datatype.getClass().getDeclaredMethod("getSize", long.class);
        size.setAccessible(true);
        return (Integer)
                size.invoke(datatype, field(datatype.getClass(), "handle").getLong(datatype));
    }

    @Override
    void read(Object status, Receive receive) throws IllegalAccessException {
        long[] values = (long[]) data.get(status);
        receive.learn(values[CANCELLED] != 0 ? noProcess : (int) values[SOURCE], (int) values[TAG], values[BYTES]);
    }

    @Override
    int indexOf(Object status) throws IllegalAccessException {
        return (int) ((long[]) data.get(status))[INDEX];
    }

    @Override
    void peek(Receive receive, Object request, Object communicator) throws ReflectiveOperationException {
        Object status = getStatus.invoke(request);
        if (status != null) {
            read(status, receive);
        }
    }

    @Override
    @Nullable
    MethodHandle withStatuses(Routine routine) throws ReflectiveOperationException {
        if (!routine.returnType.isPrimitive() && routine.returnType != int[].class) {
            return null;
        }
        MethodHandle twin = twins.get(routine.method);
        if (twin == null) {
            String name = routine.method.replace("For", "") + "Status";
            Method method = routine.parameters.length == 0
                    ? requestType.getMethod(name)
                    : requestType.getMethod(name, requestType.arrayType());
            twin = MethodHandles.publicLookup().unreflect(method).asType(MethodType.genericMethodType(1));
            twins.put(routine.method, twin);
        }
        return twin;
    }

    @Override
    @Nullable
    Object withoutStatuses(Routine routine, @Nullable Object statuses) throws IllegalAccessException {
        if (routine.returnType == boolean.class) {
            return statuses != null;
        }
        if (routine.returnType == int.class) {
            return statuses == null ? undefined : (Object) indexOf(statuses);
        }
        if (routine.returnType == int[].class && statuses instanceof Object[] some) {
            int[] indexes = new int[some.length];
            for (int i = 0; i < some.length; i++) {
                indexes[i] = indexOf(some[i]);
            }
            return indexes;
        }
        return null;
    }

    @Override
    int errorClass(Throwable thrown) throws ReflectiveOperationException {
        return type("mpi.MPIException").isInstance(thrown) ? (Integer) ask(thrown, "getErrorClass") : 0;
    }

    private boolean isRunning() throws ReflectiveOperationException {
        Class<?> mpi = type("mpi.MPI");
        return field(mpi, "initialized").getBoolean(null)
                && !field(mpi, "finalized").getBoolean(null);
    }

    /** Frees the group. */
    private int[] worldRanks(Object group) throws ReflectiveOperationException {
        Object world = ask(constant("COMM_WORLD"), "getGroup");
        int[] ranks = translate("translateRanks", group, (Integer) ask(group, "getSize"), world);
        Method free = group.getClass().getMethod("free");
        free.invoke(group);
        free.invoke(world);
        return ranks;
    }
}
