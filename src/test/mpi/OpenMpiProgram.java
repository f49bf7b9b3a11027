import dev.rocprofsys.api.Profiler;
import java.nio.ByteBuffer;
import mpi.*;

/** Four ranks. No two messages have the same length, so the length tells whether an arrow joins the right calls. */
public class OpenMpiProgram {
    private static final int ROOM = 8192;

    private static Intracomm world;
    private static int rank;
    private static int left;
    private static int right;
    private static int messages;

    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        world = MPI.COMM_WORLD;
        rank = world.getRank();
        left = (rank + world.getSize() - 1) % world.getSize();
        right = (rank + 1) % world.getSize();
        for (String scenario : args) {
            world.barrier();
            Profiler.pushRegion(scenario);
            OpenMpiProgram.class.getDeclaredMethod(scenario).invoke(null);
            Profiler.popRegion(scenario);
        }
        MPI.Finalize();
    }

    static void ring() throws Exception {
        for (int round = 0; round < 25; round++) {
            Request first = world.iRecv(buffer(), ROOM, MPI.BYTE, MPI.ANY_SOURCE, MPI.ANY_TAG);
            send(world, left, round % 3);
            send(world, right, round % 2);
            first.waitFor();
            world.recv(buffer(), ROOM, MPI.BYTE, MPI.ANY_SOURCE, MPI.ANY_TAG);
        }
    }

    /** Each way to complete a request, on wildcards that are completed in another order than they were posted. */
    static void completions() throws Exception {
        Request[] r = exchange();
        r[2].waitFor();
        r[1].waitStatus();
        check(r[0].test() && r[0].isNull());
        r = exchange();
        check(r[2].testStatus() != null);
        check(Request.waitAny(new Request[] {r[2], r[1]}) == 1);
        check(Request.testAny(r) == 0 && Request.testAny(r) == MPI.UNDEFINED);
        r = exchange();
        check(Request.waitAnyStatus(new Request[] {r[2]}).getIndex() == 0);
        check(java.util.Arrays.equals(Request.waitSome(new Request[] {r[2], r[1], r[0]}), new int[] {1, 2}));
        check(Request.waitSome(r) == null);
        r = exchange();
        Request.waitAll(new Request[] {r[2], r[0]});
        check(java.util.Arrays.equals(Request.testSome(r), new int[] {1}));
        check(Request.testAll(exchange()));
        check(Request.waitAllStatus(exchange()).length == 3);
    }

    /** The same peers and tag on several communicators, received in the opposite order. */
    static void communicators() throws Exception {
        Intracomm first = world.dup();
        Intracomm second = world.iDup();
        second.getRequest().waitFor();
        Intracomm half = world.split(rank % 2, -rank);
        CartComm grid = world.createCart(new int[] {4}, new boolean[] {true}, false);
        Intercomm across = world.createIntercomm(half, 0, rank % 2 == 0 ? 3 : 2, 9);
        check(world.split(MPI.UNDEFINED, 0).isNull());
        Comm[] all = {world, first, second, grid, half, across, MPI.COMM_SELF};
        int[] peers = {rank ^ 1, rank ^ 1, rank ^ 1, rank ^ 1, half.getRank() ^ 1, half.getRank(), 0};
        Request[] sends = new Request[all.length];
        for (int i = 0; i < all.length; i++) {
            sends[i] = all[i].iSend(buffer(), nextLength(), MPI.BYTE, peers[i], 0);
        }
        for (int i = all.length - 1; i >= 0; i--) {
            all[i].recv(buffer(), ROOM, MPI.BYTE, peers[i], 0);
        }
        Request.waitAll(sends);
        first.free();
    }

    static void rarities() throws Exception {
        Request cancelled = world.iRecv(buffer(), ROOM, MPI.BYTE, left, 5);
        cancelled.cancel();
        cancelled.free();
        world.barrier();
        Prequest receive = world.recvInit(buffer(), ROOM, MPI.BYTE, MPI.ANY_SOURCE, 5);
        for (int i = 0; i < 2; i++) {
            Prequest[] both = {receive, world.sendInit(buffer(), nextLength(), MPI.BYTE, right, 5)};
            Prequest.startAll(both);
            Request.waitAll(both);
        }
        send(world, right, 5);
        send(world, right, 5);
        Message first = new Message();
        Message second = new Message();
        first.mProbe(MPI.ANY_SOURCE, 5, world);
        second.mProbe(left, 5, world);
        second.imRecv(buffer(), ROOM, MPI.BYTE).waitFor();
        first.mRecv(buffer(), ROOM, MPI.BYTE);
        world.sendRecv(buffer(), nextLength(), MPI.BYTE, right, 5, buffer(), ROOM, MPI.BYTE, left, MPI.ANY_TAG);
        world.send(buffer(), 1, MPI.BYTE, MPI.PROC_NULL, 5);
        world.recv(buffer(), 1, MPI.BYTE, MPI.PROC_NULL, 5);
    }

    static void paused() throws Exception {
        Profiler.stopTrace();
        send(world, right, 6);
        Profiler.startTrace();
        send(world, right, 6);
        world.recv(buffer(), ROOM, MPI.BYTE, left, 6);
        world.recv(buffer(), ROOM, MPI.BYTE, left, 6);
    }

    static void collectives() throws Exception {
        Datatype triple = Datatype.createContiguous(3, MPI.DOUBLE);
        triple.commit();
        world.bcast(new double[6], 2, triple, 1);
        world.allReduce(new int[5], new int[5], 5, MPI.INT, MPI.SUM);
        world.gatherv(
                new long[4],
                rank + 1,
                MPI.LONG,
                new long[10],
                new int[] {1, 2, 3, 4},
                new int[] {0, 1, 3, 6},
                MPI.LONG,
                0);
        File file = new File(world, "shared", MPI.MODE_CREATE | MPI.MODE_WRONLY | MPI.MODE_DELETE_ON_CLOSE);
        file.writeAt(4L * rank, new int[1], 1, MPI.INT);
        file.close();
    }

    static void errors() throws Exception {
        Intracomm lenient = world.dup();
        lenient.setErrhandler(MPI.ERRORS_RETURN);
        Request[] tooShort = {lenient.iRecv(buffer(), 1, MPI.BYTE, left, 0)};
        lenient.send(buffer(), 2, MPI.BYTE, right, 0);
        try {
            Request.waitAll(tooShort);
            check(false);
        } catch (MPIException e) {
            check(java.util.Arrays.stream(e.getStackTrace())
                    .noneMatch(at -> at.toString().contains("rocprofsys")));
        }
        try {
            lenient.send(buffer(), 1, MPI.BYTE, 99, 0);
            check(false);
        } catch (MPIException e) {
            System.out.println("error class " + e.getErrorClass());
        }
    }

    static void exit() {
        System.exit(0);
    }

    static void abort() throws Exception {
        world.abort(3);
    }

    /** Returns three wildcard receives, whose messages have all arrived. */
    private static Request[] exchange() throws Exception {
        Request[] receives = new Request[3];
        for (int i = 0; i < receives.length; i++) {
            receives[i] = world.iRecv(buffer(), ROOM, MPI.BYTE, MPI.ANY_SOURCE, 4);
        }
        world.barrier();
        world.sSend(buffer(), nextLength(), MPI.BYTE, right, 4);
        world.sSend(buffer(), nextLength(), MPI.BYTE, left, 4);
        world.sSend(buffer(), nextLength(), MPI.BYTE, right, 4);
        world.barrier();
        return receives;
    }

    private static void send(Comm comm, int dest, int tag) throws Exception {
        comm.send(buffer(), nextLength(), MPI.BYTE, dest, tag);
    }

    private static int nextLength() {
        return 4 * ++messages + rank;
    }

    private static ByteBuffer buffer() {
        return MPI.newByteBuffer(ROOM);
    }

    private static void check(boolean condition) {
        if (!condition) {
            throw new AssertionError();
        }
    }
}
