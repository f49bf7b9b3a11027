import mpi.*;

/** Four ranks. No two messages have the same length, so the length tells whether an arrow joins the right calls. */
public class MpjProgram {
    private static final int ROOM = 1000;

    private static int rank;
    private static int messages;

    public static void main(String[] args) {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        rank = world.Rank();
        int left = (rank + 3) % 4;
        int right = (rank + 1) % 4;
        for (int round = 0; round < 10; round++) {
            Request[] receives = new Request[3];
            for (int i = 0; i < receives.length; i++) {
                receives[i] = world.Irecv(new int[ROOM], 0, ROOM, MPI.INT, MPI.ANY_SOURCE, 1);
            }
            Request[] sends = {send(world, right), send(world, left), send(world, right)};
            if (round % 2 == 0) {
                Request.Waitall(receives);
            } else {
                receives[2].Wait();
                Request.Waitany(receives);
                Request.Waitany(receives);
            }
            Request.Waitall(sends);
            world.Barrier();
        }
        Intracomm half = world.Split(rank % 2, rank);
        Request[] sends = {send(half, half.Rank() ^ 1), send(world, rank ^ 2)};
        world.Recv(new int[ROOM], 0, ROOM, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        half.Recv(new int[ROOM], 0, ROOM, MPI.INT, half.Rank() ^ 1, 1);
        Request.Waitall(sends);
        world.Barrier();
        world.Sendrecv(new int[ROOM], 7, nextLength(), MPI.INT, right, 2, new int[ROOM], 0, ROOM, MPI.INT, left, 2);
        world.Allreduce(new double[5], 0, new double[5], 0, 5, MPI.DOUBLE, MPI.MAX);
        MPI.Finalize();
    }

    private static Request send(Comm comm, int dest) {
        return comm.Isend(new int[ROOM], 0, nextLength(), MPI.INT, dest, 1);
    }

    private static int nextLength() {
        return 4 * ++messages + rank;
    }
}
