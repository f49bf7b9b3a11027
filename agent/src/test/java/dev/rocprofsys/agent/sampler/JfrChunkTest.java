package dev.rocprofsys.agent.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.agent.stack.SampledThread;
import dev.rocprofsys.core.event.StackSample.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import one.jfr.JfrReader;
import one.jfr.MethodRef;
import one.jfr.StackTrace;
import one.jfr.event.AllocationSample;
import one.jfr.event.Event;
import one.jfr.event.ExecutionSample;
import one.profiler.AsyncProfiler;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Holds our reading of a real chunk to that of async-profiler's own reader, which follows the chunk's description. */
@EnabledOnOs(OS.LINUX)
class JfrChunkTest {
    static volatile Object kept;
    private static byte[] bytes;

    @BeforeAll
    static void record(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("samples.jfr");
        AsyncProfiler profiler = AsyncProfiler.getInstance();
        profiler.execute("start,event=ctimer,interval=50000,wall=20ms,alloc=100k,jfropts=0x1f,file=" + file);
        while (profiler.getSamples() < 300) {
            kept = new int[100];
            for (long end = System.nanoTime() + 3_000; System.nanoTime() < end; ) {
                Thread.onSpinWait();
            }
        }
        profiler.execute("stop");
        bytes = Files.readAllBytes(file);
    }

    @Test
    void everySampleReadsAsTheLibraryReadsIt() throws IOException {
        JfrChunk chunk = new JfrChunk(bytes);
        JfrReader reader = new JfrReader(ByteBuffer.wrap(bytes));

        assertThat(chunk.events).map(JfrChunk.Event::kind).contains(Kind.CPU, Kind.WALL, Kind.ALLOC);
        for (JfrChunk.Event ours : chunk.events) {
            Event theirs = reader.readEvent();
            assertThat(ours.time()).isEqualTo(theirs.time);
            assertThat(ours.amount()).isEqualTo(theirs instanceof ExecutionSample run ? run.samples : theirs.value());
            assertThat(chunk.pools.thread(ours.tid()))
                    .isEqualTo(new SampledThread(
                            theirs.tid, reader.javaThreads.get(theirs.tid), reader.threads.get(theirs.tid)));
            assertThat(frames(chunk.pools, ours.stack())).isEqualTo(frames(reader, theirs.stackTraceId));
            if (theirs instanceof AllocationSample allocation) {
                assertThat(chunk.pools.className(ours.allocatedClass()))
                        .isEqualTo(className(reader, allocation.classId));
            }
        }
        assertThat(reader.<Event>readEvent(null)).isNull();
    }

    @Test
    @Timeout(20)
    void aChunkWithAHoleIsReadOrRefused() {
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 300; round++) {
            int hole = JfrChunk.HEADER_BYTES + random.nextInt(bytes.length - 1_000);
            byte[] damaged = bytes.clone();
            Arrays.fill(damaged, hole, hole + random.nextInt(900), (byte) 0);
            try {
                new JfrChunk(damaged);
            } catch (RuntimeException e) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    private static List<String> frames(ConstantPools pools, long stack) {
        long[] numbers = pools.stack(stack);
        List<String> frames = new ArrayList<>();
        for (int i = 0; i < numbers.length; i += ConstantPools.NUMBERS_PER_FRAME) {
            long method = numbers[i];
            frames.add(pools.classOfMethod(method) + " " + pools.methodName(method) + " " + numbers[i + 1] + " "
                    + numbers[i + 3]);
        }
        return frames;
    }

    private static List<String> frames(JfrReader reader, int stack) {
        StackTrace trace = reader.stackTraces.get(stack);
        List<String> frames = new ArrayList<>();
        for (int i = 0; trace != null && i < trace.methods.length; i++) {
            MethodRef method = reader.methods.get(trace.methods[i]);
            frames.add(className(reader, method.cls) + " " + symbol(reader, method.name) + " "
                    + (trace.locations[i] >>> 16) + " " + trace.types[i]);
        }
        return frames;
    }

    private static String className(JfrReader reader, long id) {
        return symbol(reader, reader.classes.get(id).name);
    }

    private static String symbol(JfrReader reader, long id) {
        return new String(reader.symbols.get(id), StandardCharsets.UTF_8);
    }
}
