package dev.rocprofsys.example.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Submits a task for each pixel, where one for each line would do. */
public final class TinyTasks {
    private static final int FRAMES = Work.sized(400);
    private static final int LINES = 16;
    private static final int WIDTH = 1000;

    private TinyTasks() {}

    public static void main(String[] args) throws Exception {
        Work.run(args, () -> render(1), () -> render(WIDTH));
    }

    private static long render(int pixelsPerTask) throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(Work.CORES);
        long sum = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            List<Shade> tasks = new ArrayList<>();
            for (int pixel = 0; pixel < LINES * WIDTH; pixel += pixelsPerTask) {
                tasks.add(new Shade(pixel, pixelsPerTask));
            }
            for (Future<Long> result : pool.invokeAll(tasks)) {
                sum += result.get();
            }
        }
        pool.shutdown();
        return sum;
    }

    private record Shade(int first, int count) implements Callable<Long> {
        @Override
        public Long call() {
            long sum = 0;
            for (int pixel = first; pixel < first + count; pixel++) {
                sum += Work.scramble(pixel, 10);
            }
            return sum;
        }
    }
}
