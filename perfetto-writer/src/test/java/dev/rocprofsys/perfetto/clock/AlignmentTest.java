package dev.rocprofsys.perfetto.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Simulates hosts whose clocks are wrong in known ways, and messages that take 2 microseconds or more. */
class AlignmentTest {
    private static final long SECOND = 1_000_000_000;
    private static final long RUN = 600 * SECOND;
    private static final long EPOCH = 1_800_000_000 * SECOND;

    private record Message(int from, long start, int to, long end) {}

    private final Random random = new Random(8);
    private final List<LongUnaryOperator> clocks = new ArrayList<>();
    private final List<TimeSpan> spans = new ArrayList<>();
    private final List<Message> messages = new ArrayList<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "2, ring",
        "4, ring",
        "64, ring",
        "300, ring",
        "16, all",
        "100, all",
        "100, star",
        "100, chain",
        "8, out"
    })
    void turnsEveryArrowForward(int hosts, String pattern) throws IOException {
        for (int i = 0; i < hosts; i++) {
            addHost(random.nextLong(-5 * SECOND, 5 * SECOND), random.nextDouble(-50, 50), 0);
        }
        for (int i = 0; i < 200 * hosts; i++) {
            int host = random.nextInt(hosts);
            int inner = 1 + random.nextInt(hosts - 1);
            switch (pattern) {
                case "ring" -> send(host, (host + 1) % hosts);
                case "all" -> send(host, (host + inner) % hosts);
                case "star" -> send(i % 2 * inner, (1 - i % 2) * inner);
                case "chain" -> send(inner - i % 2, inner - 1 + i % 2);
                default -> send(0, inner);
            }
        }

        Alignment alignment = align();

        assertThat(countBackward(alignment)).isZero();
        assertThat(alignment.backward()).isZero();
        assertThat(alignment.arrows()).isEqualTo(messages.size());
    }

    @Test
    void findsTheSkewAndTheDrift() throws IOException {
        addHost(0, 0, 0);
        addHost(5 * SECOND, 50, 0);
        exchange(1000);

        Correction second = align().hosts().get(1).correction();

        assertThat(second.atStart()).isCloseTo(-5 * SECOND, within(10_000L));
        assertThat(second.partsPerMillion()).isCloseTo(-50, within(0.1));
    }

    @Test
    void leavesWallClocksAloneThatNoArrowContradicts() throws IOException {
        addHost(0, 0, 0);
        addHost(500, 0, 0);
        exchange(1000);

        Correction second = align().hosts().get(1).correction();

        assertThat(second.atStart()).isZero();
        assertThat(second.partsPerMillion()).isZero();
    }

    @Test
    void assumesNoDriftWhereAnOffsetWillDo() throws IOException {
        addHost(0, 0, 0);
        addHost(-5 * SECOND, 0, 0);
        exchange(1000);

        assertThat(align().hosts().get(1).correction().partsPerMillion()).isZero();
    }

    @Test
    void followsADriftThatChanges() throws IOException {
        addHost(0, 0, 0);
        addHost(SECOND, 20, 300_000);
        addHost(-SECOND, -30, -200_000);
        for (int i = 0; i < 30_000; i++) {
            send(i % 3, (i + 1 + i / 3 % 2) % 3);
        }

        assertThat(countBackward(align())).isZero();
    }

    @Test
    void movesTheProcessesOfAHostTogether() throws IOException {
        addHost(0, 0, 0);
        addHost(-5 * SECOND, 0, 0);
        clocks.add(clocks.get(1));
        spans.add(new TimeSpan(
                spans.get(1).bootTime() + 900,
                spans.get(1).first(),
                spans.get(1).last()));
        exchange(100);

        assertThat(align().hosts()).extracting(Alignment.Host::traces).containsExactly(List.of(0), List.of(1, 2));
    }

    @Test
    void tellsApartHostsThatSeemToHaveBootedTogether() throws IOException {
        addHost(0, 0, 0);
        addHost(0, 50, 0);
        spans.set(
                1,
                new TimeSpan(
                        spans.get(0).bootTime(),
                        spans.get(1).first(),
                        spans.get(1).last()));
        exchange(1000);

        assertThat(countBackward(align())).isZero();
    }

    @Test
    void keepsAllTimesPositive() throws IOException {
        spans.add(new TimeSpan(EPOCH, SECOND, 2 * SECOND));
        spans.add(new TimeSpan(EPOCH - 100 * SECOND, SECOND, 200 * SECOND));

        List<Alignment.Host> hosts = align().hosts();

        assertThat(hosts.get(1).correction().apply(SECOND)).isZero();
        assertThat(hosts.get(0).correction().apply(SECOND)).isEqualTo(100 * SECOND);
    }

    @Test
    void countsTheArrowsThatNoClockExplains() throws IOException {
        addHost(0, 0, 0);
        addHost(0, 0, 0);
        exchange(1000);
        messages.add(
                new Message(0, clocks.get(0).applyAsLong(RUN), 1, clocks.get(1).applyAsLong(0)));

        Alignment alignment = align();

        assertThat(alignment.backward()).isPositive().isEqualTo(countBackward(alignment));
        assertThat(alignment.hosts().get(1).correction().steepestSlope()).isLessThanOrEqualTo(0.01);
    }

    /** The clock also swings by {@code wander} nanoseconds, twice in the run. */
    private void addHost(long skew, double partsPerMillion, long wander) {
        long uptime = random.nextLong(100 * SECOND, 10_000_000 * SECOND);
        LongUnaryOperator clock = time ->
                uptime + time + (long) (time * partsPerMillion / 1e6 + wander * Math.sin(4 * Math.PI * time / RUN));
        clocks.add(clock);
        spans.add(new TimeSpan(EPOCH + skew - uptime, uptime, clock.applyAsLong(RUN + SECOND)));
    }

    private void exchange(int count) {
        for (int i = 0; i < count; i++) {
            send(i % 2, 1 - i % 2);
        }
    }

    private void send(int from, int to) {
        long start = random.nextLong(RUN);
        long end = start + 2000 + (long) (random.nextExponential() * (random.nextBoolean() ? 3e3 : 3e6));
        messages.add(new Message(
                from, clocks.get(from).applyAsLong(start), to, clocks.get(to).applyAsLong(end)));
    }

    private Alignment align() throws IOException {
        try (ArrowLog arrows = new ArrowLog(folder, 20_000_000)) {
            for (int id = 0; id < messages.size(); id++) {
                Message message = messages.get(id);
                arrows.end(id, message.to(), message.end());
                arrows.start(id, message.from(), message.start());
            }
            return Alignment.of(spans, arrows);
        }
    }

    private long countBackward(Alignment alignment) {
        Correction[] of = new Correction[spans.size()];
        alignment.hosts().forEach(host -> host.traces().forEach(trace -> of[trace] = host.correction()));
        return messages.stream()
                .filter(message -> of[message.to()].apply(message.end()) <= of[message.from()].apply(message.start()))
                .count();
    }
}
