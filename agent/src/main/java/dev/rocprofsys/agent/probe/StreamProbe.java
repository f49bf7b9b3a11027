package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;

import dev.rocprofsys.agent.task.ParallelRegions;
import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.weave.Probe;
import java.lang.reflect.Array;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** Parallel streams and {@code Arrays.parallel*}. They get a region even if the JDK then makes no task of them. */
public final class StreamProbe extends Probe {
    /** Up to this length the JDK may not touch the common pool, and asking for its parallelism would create it. */
    private static final int SEQUENTIAL_LENGTH = 1 << 13;

    private final ParallelRegions regions;

    public StreamProbe(Tasks tasks) {
        super("parallel streams", tasks.losses());
        this.regions = tasks.regions;
        Region region = new Region();
        around("java/util/stream/AbstractPipeline.evaluate(Ljava/util/stream/TerminalOp;", THIS, NOTHING, region);
        around("java/util/stream/AbstractPipeline.evaluateToArrayNode(", THIS, NOTHING, region);
        // Its siblings parallelSetAll and parallelPrefix always use a stream or a task.
        around("java/util/Arrays.parallelSort(", NOTHING, argument(0), region);
    }

    private final class Region extends ProbeHook {
        @Override
        public boolean skips(@Nullable Object stream, @Nullable Object array) {
            return stream != null
                    ? !((BaseStream<?, ?>) stream).isParallel()
                    : array == null || Array.getLength(array) <= SEQUENTIAL_LENGTH;
        }

        @Override
        public long enter(Object stream, Object array) {
            return regions.enterStream();
        }

        @Override
        public void exit(long token, Object stream, Object array, @Nullable Object result, @Nullable Throwable thrown) {
            regions.leave(token);
        }
    }
}
