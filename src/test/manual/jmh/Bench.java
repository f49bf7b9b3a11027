package bench;

import org.openjdk.jmh.Main;
import org.openjdk.jmh.annotations.Benchmark;

public class Bench {
    @Benchmark
    public long clock() {
        return System.nanoTime();
    }

    public static void main(String[] args) throws Exception {
        // JMH would refuse to run beside another copy of itself.
        System.setProperty("jmh.ignoreLock", "true");
        Main.main(args);
    }
}
