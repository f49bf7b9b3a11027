package dev.rocprofsys.nativebridge.ring;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Function;
import com.sun.jna.Pointer;
import dev.rocprofsys.nativebridge.Jna;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The generated code runs for real, called from several threads at once. */
class RecordRingTest {
    private static final int CAPACITY = 1 << 20;
    private static final int TYPE = 7;

    private RecordRing ring;

    /** Appends its first argument as a word, and its second as text. */
    private Function append;

    @BeforeEach
    void generate() throws NativeException {
        Jna.start();
        ring = new RecordRing(CAPACITY);
        NativeRoutine f = NativeRoutine.ofWords();
        new RecordWriter(ring).appendText(f, TYPE, List.of(f.argument(0)), f.argument(1));
        append = Function.getFunction(new Pointer(f.install()));
    }

    @Test
    void aRecordHasItsTimeItsWordsAndItsText() {
        long before = System.nanoTime();
        append.invokeVoid(new Object[] {-5L, "seven b"});
        append.invokeVoid(new Object[] {6L, null});

        NativeRecord first = ring.recordAt(0);
        assertThat(first.type()).isEqualTo(TYPE);
        assertThat(first.time()).isBetween(before, System.nanoTime());
        assertThat(first.word(0)).isEqualTo(-5);
        assertThat(first.textAfter(1, "none")).isEqualTo("seven b");
        assertThat(ring.recordAt(first.nextPosition()).textAfter(1, "none")).isEqualTo("none");
    }

    @Test
    void everyRecordArrivesWholeAndInOrderOrIsCounted() {
        int each = 30_000;
        List<Thread> writers = IntStream.range(0, 4)
                .mapToObj(unused -> new Thread(() ->
                        LongStream.range(0, each).forEach(n -> append.invokeVoid(new Object[] {n, textOf(n)}))))
                .toList();
        writers.forEach(Thread::start);

        Map<Integer, Long> lastByThread = new HashMap<>();
        long position = 0;
        long read = 0;
        while (writers.stream().anyMatch(Thread::isAlive) || position < ring.head()) {
            if (position < ring.head() && ring.await(position)) {
                NativeRecord record = ring.recordAt(position);
                assertThat(record.textAfter(1, "")).isEqualTo(textOf(record.word(0)));
                assertThat(record.word(0)).isGreaterThan(lastByThread.getOrDefault(record.tid(), -1L));
                lastByThread.put(record.tid(), record.word(0));
                position = record.nextPosition();
                ring.release(position);
                read++;
            }
        }

        assertThat(read + ring.drops()).isEqualTo((long) writers.size() * each);
        assertThat(position).as("the ring has wrapped").isGreaterThan(CAPACITY);
    }

    @Test
    void aClosedRingDropsEverything() {
        ring.close();
        append.invokeVoid(new Object[] {1L, "late"});

        assertThat(ring.head()).isZero();
        assertThat(ring.drops()).isOne();
    }

    private static String textOf(long number) {
        return Long.toString(number).repeat((int) (number % 40));
    }
}
