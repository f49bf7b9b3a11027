package dev.rocprofsys.example.faults;

/** Makes its calls to a slow service through a pool of two threads. */
public final class StarvedPool {
    private static final int CALLS = Work.sized(60);

    private StarvedPool() {}

    public static void main(String[] args) throws Exception {
        Work.run(
                args,
                () -> Work.sumInPool(2, CALLS, StarvedPool::lookUp),
                () -> Work.sumInPool(CALLS, CALLS, StarvedPool::lookUp));
    }

    private static long lookUp(int key) {
        return Work.fetch(key, 100);
    }
}
