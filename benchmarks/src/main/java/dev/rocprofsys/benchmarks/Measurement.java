package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Row;
import java.util.List;

/** One benchmark. To add another, implement this and list it in {@link Main}. */
interface Measurement {
    /** What selects it on the command line. */
    String name();

    List<Row> run(Lab lab) throws Exception;
}
