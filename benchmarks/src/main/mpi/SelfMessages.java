import java.nio.ByteBuffer;
import java.util.Arrays;
import mpi.*;

/** One rank that sends itself eight bytes, which is as quick as a message gets. It prints nanoseconds for a call. */
public class SelfMessages {
    private static final int WARM_UP_BATCHES = 400;
    private static final int BATCHES = 300;
    private static final int MESSAGES = 250;

    /** The time from one batch to the next, which leaves the agent's drain some 200,000 calls a second. */
    private static final long PACE_NANOS = 2_500_000;

    private static final ByteBuffer OUT = ByteBuffer.allocateDirect(8);
    private static final ByteBuffer IN = ByteBuffer.allocateDirect(8);

    private static long sink;

    interface Step {
        void run() throws MPIException;
    }

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        Comm world = MPI.COMM_WORLD;
        time("blocking", 2, () -> {
            world.send(OUT, 8, MPI.BYTE, 0, 1);
            world.recv(IN, 8, MPI.BYTE, MPI.ANY_SOURCE, 1);
        });
        time("requests", 4, () -> {
            Request receive = world.iRecv(IN, 8, MPI.BYTE, MPI.ANY_SOURCE, 1);
            world.iSend(OUT, 8, MPI.BYTE, 0, 1).waitFor();
            receive.waitFor();
        });
        time("collective", 1, () -> world.allReduce(OUT, IN, 1, MPI.DOUBLE, MPI.SUM));
        time("floor", 1, () -> sink += System.nanoTime() - System.nanoTime());
        MPI.Finalize();
    }

    private static void time(String name, int calls, Step step) throws MPIException {
        long[] batches = new long[BATCHES];
        for (int batch = -WARM_UP_BATCHES; batch < BATCHES; batch++) {
            long start = System.nanoTime();
            batches[Math.max(batch, 0)] = batch(step);
            while (System.nanoTime() - start < PACE_NANOS * calls / 2) {
                Thread.onSpinWait();
            }
        }
        Arrays.sort(batches);
        System.out.println(name + "=" + (double) batches[BATCHES / 2] / MESSAGES / calls);
    }

    private static long batch(Step step) throws MPIException {
        long start = System.nanoTime();
        for (int i = 0; i < MESSAGES; i++) {
            step.run();
        }
        return System.nanoTime() - start;
    }
}
