package dev.rocprofsys.example.faults;

import java.io.IOException;
import java.util.concurrent.ExecutionException;

/** Waits for a child process before it starts work that does not depend on it. */
public final class SlowChild {

    private SlowChild() {}

    public static void main(String[] args) throws Exception {
        Work.run(args, () -> startBackup().waitFor() + build(), () -> {
            Process backup = startBackup();
            return build() + backup.waitFor();
        });
    }

    private static Process startBackup() throws IOException {
        return new ProcessBuilder("sleep", "1.5").start();
    }

    private static long build() throws InterruptedException, ExecutionException {
        return Work.sumInPool(Work.CORES, Work.sized(100) * Work.CORES, part -> Work.compute(part, 20));
    }
}
