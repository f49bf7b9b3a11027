package dev.rocprofsys.core.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.event.CategoryFilter;
import dev.rocprofsys.core.event.Track;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many writers against one drain, with so little memory that events are refused all the time. */
@Timeout(120)
class BuffersStressTest {
    private static final int WRITERS = 8;
    private static final int TRACKS_PER_WRITER = 12;

    private final Losses losses = new Losses();
    private final AtomicLong refusedTracks = new AtomicLong();
    private final Transcript transcript = new Transcript();
    private final ExecutorService threads = Executors.newFixedThreadPool(WRITERS);

    @AfterEach
    void stopWriters() {
        threads.shutdownNow();
    }

    @ParameterizedTest(name = "{0} KB")
    @ValueSource(ints = {256, 1024})
    void everyEventArrivesWholeAndInOrderOrIsCounted(int budgetKilobytes) throws Exception {
        Buffers buffers = new Buffers(
                budgetKilobytes * 1024L, new CategoryFilter(List.of(), List.of()), losses, Thread.currentThread());
        long available = buffers.budget().available();
        List<Future<List<RandomWriter>>> results = IntStream.range(0, WRITERS)
                .mapToObj(seed -> threads.submit(() -> writeTracks(buffers, new Random(seed))))
                .toList();

        // A late start makes sure that the budget runs out, however fast the drain is.
        while (losses.droppedEvents() == 0 && !allDone(results)) {
            Thread.sleep(1);
        }
        while (!allDone(results)) {
            buffers.drain(transcript);
            yieldUnlessStopped();
        }
        // One pass takes only so many chunks of each track.
        do {
            buffers.drain(transcript);
        } while (!transcript.allClosed());

        long refused = refusedTracks.get();
        for (Future<List<RandomWriter>> result : results) {
            for (RandomWriter writer : result.get()) {
                assertThat(transcript.of(writer.recorder.track())).isEqualTo(writer.expected);
                refused += writer.refused;
            }
        }
        assertThat(refused).isPositive();
        assertThat(losses.dropped(Losses.Cause.MEMORY)).isEqualTo(refused);
        assertThat(losses.droppedEvents()).isEqualTo(refused);
        assertThat(transcript.allClosed()).isTrue();
        assertThat(buffers.budget().available()).isEqualTo(available);
    }

    /** Some tracks end within their first chunk, and others live to use recycled ones. */
    private List<RandomWriter> writeTracks(Buffers buffers, Random random) throws InterruptedException {
        List<RandomWriter> writers = new ArrayList<>();
        while (writers.size() < TRACKS_PER_WRITER) {
            Recorder recorder = buffers.newRecorder(Track.named("track"));
            if (recorder == null) {
                refusedTracks.incrementAndGet();
                yieldUnlessStopped();
                continue;
            }
            RandomWriter writer = new RandomWriter(recorder, buffers.names(), random.nextLong());
            int events = random.nextBoolean() ? random.nextInt(10) : random.nextInt(5_000);
            while (writer.expected.size() < events) {
                if (!writer.step()) {
                    yieldUnlessStopped();
                }
            }
            writer.finish();
            writers.add(writer);
        }
        return writers;
    }

    private static boolean allDone(List<? extends Future<?>> results) {
        return results.stream().allMatch(Future::isDone);
    }

    private static void yieldUnlessStopped() throws InterruptedException {
        Thread.sleep(0);
    }
}
