package dev.rocprofsys.agent.mpi;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Asks one copy of a binding about its objects. None of these questions sends a message, or waits for one. */
abstract sealed class Binding permits OpenMpi, MpjExpress {
    /** The size of what has none that is known. */
    static final long UNKNOWN = -1;

    final ClassLoader loader;
    final int anySource;
    final int anyTag;
    final int noProcess;

    private final Class<?> mpi;

    Binding(Class<?> mpi) throws ReflectiveOperationException {
        this.mpi = mpi;
        this.loader = mpi.getClassLoader();
        this.anySource = (Integer) constant("ANY_SOURCE");
        this.anyTag = (Integer) constant("ANY_TAG");
        this.noProcess = (Integer) constant("PROC_NULL");
    }

    static Binding of(ClassLoader loader) throws ReflectiveOperationException {
        Class<?> mpi = Class.forName("mpi.MPI", false, loader);
        if (loader.getResource("mpjdev/Comm.class") != null) {
            return new MpjExpress(mpi);
        }
        if (loader.getResource("mpi/Constant.class") != null) {
            return new OpenMpi(mpi);
        }
        throw new ClassNotFoundException("this package mpi is neither Open MPI's nor MPJ Express's");
    }

    /** Text that the ranks of this job share, and other jobs do not. */
    abstract String job() throws ReflectiveOperationException;

    /** This rank's place in a communicator, or null if it has none. */
    abstract @Nullable Membership membership(Object communicator) throws ReflectiveOperationException;

    /** The bytes of one element, or {@link #UNKNOWN}. */
    abstract long sizeOf(Object datatype) throws ReflectiveOperationException;

    /** Tells a receive what its status says. */
    abstract void read(Object status, Receive receive) throws ReflectiveOperationException;

    /** The index of the request that a status is about. */
    abstract int indexOf(Object status) throws ReflectiveOperationException;

    /** As {@link #read}, if the receive's message has arrived. The request is left for the program to complete. */
    abstract void peek(Receive receive, Object request, Object communicator) throws ReflectiveOperationException;

    /** For a wait or test that discards its statuses, the one that returns them. It takes the request or requests. */
    @Nullable
    MethodHandle withStatuses(Routine routine) throws ReflectiveOperationException {
        return null;
    }

    /** Turns the result of {@link #withStatuses} into that of the routine. */
    @Nullable
    Object withoutStatuses(Routine routine, @Nullable Object statuses) throws ReflectiveOperationException {
        return statuses;
    }

    /** The error class that C would have returned, or 0 if the exception has none. */
    int errorClass(Throwable thrown) throws ReflectiveOperationException {
        return 0;
    }

    final Object constant(String name) throws ReflectiveOperationException {
        return mpi.getField(name).get(null);
    }

    /** The C name of a predefined datatype, operation or communicator. */
    final String nameOf(Object object, String otherwise) throws ReflectiveOperationException {
        for (Field field : mpi.getFields()) {
            if (Modifier.isStatic(field.getModifiers()) && field.get(null) == object) {
                return "MPI_" + field.getName();
            }
        }
        return otherwise;
    }

    final Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName(name, false, loader);
    }

    /** What the job's launcher tells all its ranks alike. */
    static String jobByLauncher() {
        // Under Slurm, the ranks of one mpirun are in different steps.
        String job = System.getenv().getOrDefault("PMIX_NAMESPACE", System.getenv("OMPI_MCA_ess_base_jobid"));
        return job != null ? job : System.getenv("SLURM_JOB_ID") + "." + System.getenv("SLURM_STEP_ID");
    }

    /** Calls a method without parameters. For questions that are asked seldom. */
    static Object ask(Object target, String method) throws ReflectiveOperationException {
        return Objects.requireNonNull(target.getClass().getMethod(method).invoke(target));
    }

    /** The ranks that a group's members have in another. */
    static int[] translate(String method, Object group, int size, Object other) throws ReflectiveOperationException {
        int[] ranks = new int[size];
        for (int i = 0; i < size; i++) {
            ranks[i] = i;
        }
        Method translate = group.getClass().getMethod(method, group.getClass(), int[].class, group.getClass());
        return (int[]) translate.invoke(null, group, ranks, other);
    }

    static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
