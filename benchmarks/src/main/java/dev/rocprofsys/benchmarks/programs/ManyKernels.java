package dev.rocprofsys.benchmarks.programs;

/** Launches kernels through the stand-in for rocprofiler-sdk as fast as it can, and prints the time of one launch. */
public final class ManyKernels {
    public static final int KERNELS = 1_000_000;

    private ManyKernels() {}

    public static void main(String[] args) {
        System.load(System.getProperty("library"));
        long start = System.nanoTime();
        launch(KERNELS);
        System.out.println("nanos=" + (double) (System.nanoTime() - start) / KERNELS);
    }

    private static native void launch(int count);
}
