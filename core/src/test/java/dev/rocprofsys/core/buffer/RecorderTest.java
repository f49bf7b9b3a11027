package dev.rocprofsys.core.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.event.CategoryFilter;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Track;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecorderTest {
    private final Losses losses = new Losses();
    private final Buffers buffers =
            new Buffers(4 << 20, new CategoryFilter(List.of(), List.of("hidden")), losses, Thread.currentThread());
    private final Name user = buffers.names().of("user");
    private final Name work = buffers.names().of("work");
    private final Recorder recorder = buffers.newRecorder(Track.named("track"));
    private final Transcript transcript = new Transcript();

    static LongStream seeds() {
        return LongStream.range(0, 40);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theSinkGetsWhatWasRecordedWheneverTheDrainRuns(long seed) throws IOException {
        RandomWriter writer = new RandomWriter(recorder, buffers.names(), seed);
        Random random = new Random(~seed);
        int stepsPerDrain = 1 << random.nextInt(11);
        for (int i = 0; i < 1_000; i++) {
            assertThat(writer.step()).isTrue();
            if (random.nextInt(20) == 0) {
                writer.counter();
            }
            if (random.nextInt(stepsPerDrain) == 0) {
                buffers.drain(transcript);
            }
        }
        writer.finish();

        assertThat(drain()).isEqualTo(writer.expected);
        assertThat(losses.droppedEvents()).isZero();
    }

    @Test
    void endingASliceEndsThoseInsideIt() throws IOException {
        int outer = open(10);
        int inner = open(20);
        recorder.end(outer, 30);

        assertThat(recorder.isOpen(inner)).isFalse();
        assertThat(drain()).containsExactly(begin(10), begin(20), end(30), end(31));
    }

    @Test
    void aSecondEndLeavesTheNextSliceOpen() throws IOException {
        int first = open(10);
        recorder.end(first, 20);
        open(30);
        recorder.end(first, 40);

        assertThat(drain()).containsExactly(begin(10), end(20), begin(30));
    }

    @Test
    void anEndFromAnotherThreadIsWrittenWithTheOwnersNextEvent() throws IOException {
        int slice = open(System.nanoTime());
        CompletableFuture.runAsync(() -> recorder.endFromAnotherThread(slice)).join();
        open(System.nanoTime());

        assertThat(drain()).extracting(Event::kind).containsExactly(Event.Kind.BEGIN, Event.Kind.END, Event.Kind.BEGIN);
    }

    @Test
    void anEventThatIsNeverCompletedLeavesNothing() throws IOException {
        recorder.instant(user, work, 5).arg(work, "abandoned");
        open(10);

        assertThat(drain()).containsExactly(begin(10));
    }

    @Test
    void slicesPastPerfettosDepthAreCounted() throws IOException {
        int outermost = open(1);
        for (int depth = 1; depth < 600; depth++) {
            open(1);
        }
        recorder.end(outermost, 1_000);

        assertThat(drain()).hasSize(2 * 511);
        assertThat(losses.dropped(Losses.Cause.DEPTH)).isEqualTo(600 - 511);
    }

    @Test
    void openSlicesCanEndWhenTheBudgetIsSpent() throws IOException {
        int outermost = open(1);
        assertThat(buffers.budget().tryReserve(buffers.budget().available())).isTrue();
        int depth = 1;
        while (open(1) != Recorder.NO_SLICE) {
            depth++;
        }
        recorder.end(outermost, 1_000);

        assertThat(drain()).filteredOn(event -> event.kind() == Event.Kind.END).hasSize(depth);
        assertThat(losses.dropped(Losses.Cause.MEMORY)).isOne();
    }

    @Test
    void whatIsSwitchedOffIsNoLoss() throws IOException {
        int slice = open(10);
        recorder.instant(buffers.names().of("hidden"), work, 20).commit();
        buffers.setPaused(true);
        open(30);
        recorder.end(slice, 40);

        assertThat(drain()).containsExactly(begin(10), end(40));
        assertThat(losses.droppedEvents()).isZero();
    }

    @Test
    void longTextIsCut() throws IOException {
        String text = "0123456789".repeat(1_000);
        recorder.instant(user, buffers.names().of(text), 10).arg(work, text).commit();

        Event event = drain().get(0);
        assertThat(event.fields()).containsExactly("user", text.substring(0, Name.MAX_LENGTH));
        assertThat(event.args()).containsEntry("work", text.substring(0, Name.MAX_LENGTH));
    }

    @Test
    void aThreadsEventsWaitForItsId() throws IOException {
        Track track = Track.ofThread("worker");
        buffers.newRecorder(track).begin(user, work, 10).open();
        buffers.drain(transcript);
        assertThat(transcript.of(track)).isEmpty();

        track.identify(42);
        buffers.drain(transcript);
        assertThat(transcript.of(track)).containsExactly(begin(10));
    }

    @Test
    void theLastPassEndsWhatIsStillOpen() throws IOException {
        open(System.nanoTime());
        buffers.close();
        buffers.drainForTheLastTime(transcript);

        assertThat(transcript.of(recorder.track()))
                .extracting(Event::kind)
                .containsExactly(Event.Kind.BEGIN, Event.Kind.END);
        assertThat(buffers.newRecorder(Track.named("late"))).isNull();
    }

    private int open(long time) {
        return recorder.begin(user, work, time).open();
    }

    private List<Event> drain() throws IOException {
        buffers.drain(transcript);
        return transcript.of(recorder.track());
    }

    private static Event begin(long time) {
        return Event.of(Event.Kind.BEGIN, time, "user", "work");
    }

    private static Event end(long time) {
        return Event.of(Event.Kind.END, time);
    }
}
