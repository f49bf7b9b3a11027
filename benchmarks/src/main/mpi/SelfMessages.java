package mpi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * One rank that sends itself eight bytes, which is as quick as a message gets. Traced batches take turns with batches
 * that call the bindings' private native methods, which the agent does not see. It prints nanoseconds for a call.
 */
public class SelfMessages {
    private static final int WARM_UP_BATCHES = 450;
    private static final int BATCHES = 150;
    private static final int STEPS = 250;

    /** Waits between the batches leave the agent's drain 200,000 calls a second. */
    private static final long NANOS_PER_ROUND = 7 * STEPS * 5000;

    private static final Buffer OUT = ByteBuffer.allocateDirect(8);
    private static final Buffer IN = ByteBuffer.allocateDirect(8);

    private static final MethodHandle SEND = untraced(Comm.class, "send");
    private static final MethodHandle RECV = untraced(Comm.class, "recv");
    private static final MethodHandle ISEND = untraced(Comm.class, "iSend");
    private static final MethodHandle IRECV = untraced(Comm.class, "iRecv");
    private static final MethodHandle WAIT = untraced(Request.class, "waitFor");
    private static final MethodHandle ALLREDUCE = untraced(Comm.class, "allReduce");

    private static long sink;

    interface Step {
        void run() throws Throwable;
    }

    record Pattern(String name, int calls, Step step) {}

    public static void main(String[] args) throws Throwable {
        MPI.Init(args);
        List<Pattern> patterns = patterns(MPI.COMM_WORLD, MPI.COMM_WORLD.handle, MPI.LONG.handle, MPI.ANY_SOURCE);
        double[][] nanos = new double[patterns.size()][BATCHES];
        for (int batch = -WARM_UP_BATCHES; batch < BATCHES; batch++) {
            long start = System.nanoTime();
            for (int i = 0; i < patterns.size(); i++) {
                nanos[i][Math.max(batch, 0)] = time(patterns.get(i));
            }
            while (System.nanoTime() - start < NANOS_PER_ROUND) {
                Thread.onSpinWait();
            }
        }
        MPI.Finalize();
        for (int i = 0; i < patterns.size(); i++) {
            Arrays.sort(nanos[i]);
            System.out.println(patterns.get(i).name() + "=" + nanos[i][BATCHES / 2]);
        }
    }

    private static List<Pattern> patterns(Comm world, long comm, long type, int any) {
        int base = Datatype.LONG;
        return List.of(
                new Pattern("floor", 1, () -> sink += System.nanoTime() - System.nanoTime()),
                new Pattern("traced blocking", 2, () -> {
                    world.send(OUT, 1, MPI.LONG, 0, 1);
                    world.recv(IN, 1, MPI.LONG, any, 1);
                }),
                new Pattern("plain blocking", 2, () -> {
                    SEND.invokeExact(world, comm, (Object) OUT, true, 0, 1, type, base, 0, 1);
                    RECV.invokeExact(world, comm, (Object) IN, true, 0, 1, type, base, any, 1, new Status().data);
                }),
                new Pattern("traced requests", 4, () -> {
                    Request receive = world.iRecv(IN, 1, MPI.LONG, any, 1);
                    world.iSend(OUT, 1, MPI.LONG, 0, 1).waitFor();
                    receive.waitFor();
                }),
                new Pattern("plain requests", 4, () -> {
                    Request receive = new Request((long) IRECV.invokeExact(world, comm, IN, 1, type, any, 1));
                    Request send = new Request((long) ISEND.invokeExact(world, comm, OUT, 1, type, 0, 1));
                    send.handle = (long) WAIT.invokeExact(send, send.handle);
                    receive.handle = (long) WAIT.invokeExact(receive, receive.handle);
                }),
                new Pattern("traced collective", 1, () -> world.allReduce(OUT, IN, 1, MPI.LONG, MPI.SUM)),
                new Pattern("plain collective", 1, () -> {
                    Object out = OUT;
                    Object in = IN;
                    ALLREDUCE.invokeExact(
                            world, comm, out, true, 0, in, true, 0, 1, type, base, MPI.SUM, MPI.SUM.handle);
                }));
    }

    private static double time(Pattern pattern) throws Throwable {
        long start = System.nanoTime();
        for (int i = 0; i < STEPS; i++) {
            pattern.step().run();
        }
        return (double) (System.nanoTime() - start) / STEPS / pattern.calls();
    }

    private static MethodHandle untraced(Class<?> owner, String name) {
        Method method = Arrays.stream(owner.getDeclaredMethods())
                .filter(candidate -> candidate.getName().equals(name) && Modifier.isNative(candidate.getModifiers()))
                .findFirst()
                .orElseThrow();
        method.setAccessible(true);
        try {
            return MethodHandles.lookup().unreflect(method);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
