package dev.rocprofsys.core.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.event.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NamesTest {
    private static final int THREADS = 6;

    private final Names names = new Names(new MemoryBudget(64 << 20));

    @Test
    void equalTextHasOneName() {
        Name name = names.of("load");

        assertThat(name.isInterned()).isTrue();
        assertThat(names.of("LOAD".toLowerCase(Locale.ROOT))).isSameAs(name);
        assertThat(names.byId(name.id())).isSameAs(name);
    }

    @Test
    void racingThreadsAgreeOnEachName() throws Exception {
        List<List<Name>> results = internOnAllThreads(2_000);

        assertThat(results).allSatisfy(result -> assertThat(result).isEqualTo(results.get(0)));
        assertThat(results.get(0)).allMatch(Name::isInterned);
        assertFaithful(results.get(0));
    }

    @Test
    void racingThreadsCanOverflowTheTable() throws Exception {
        for (List<Name> result : internOnAllThreads(50_000)) {
            assertFaithful(result);
            assertThat(result.get(result.size() - 1).isInterned()).isFalse();
        }
        assertThat(names.of("name 0").isInterned()).isTrue();
    }

    @Test
    void aMillionNamesStayWithinTheBudget() {
        Names few = new Names(new MemoryBudget(10_000));

        int internedCharacters = IntStream.range(0, 1_000_000)
                .mapToObj(i -> few.of("name " + i))
                .filter(Name::isInterned)
                .mapToInt(name -> name.text().length())
                .sum();

        assertThat(internedCharacters * Character.BYTES).isBetween(1, 10_000);
    }

    @Test
    void textsWithOneHashCodeAreToldApart() {
        List<String> texts = IntStream.range(32, 64)
                .mapToObj(
                        bits -> Integer.toBinaryString(bits).replace("0", "Aa").replace("1", "BB"))
                .toList();
        assertThat(texts.stream().map(String::hashCode).distinct()).hasSize(1);

        assertThat(texts.stream().map(names::of).map(Name::text)).containsExactlyElementsOf(texts);
    }

    private List<List<Name>> internOnAllThreads(int count) throws InterruptedException, ExecutionException {
        CyclicBarrier start = new CyclicBarrier(THREADS);
        Callable<List<Name>> intern = () -> {
            start.await();
            return IntStream.range(0, count)
                    .mapToObj(i -> names.of("name " + i))
                    .toList();
        };
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            List<List<Name>> results = new ArrayList<>();
            for (Future<List<Name>> result : threads.invokeAll(Collections.nCopies(THREADS, intern))) {
                results.add(result.get());
            }
            return results;
        } finally {
            threads.shutdown();
        }
    }

    /** What the drain would read back is the text that was asked for. */
    private void assertFaithful(List<Name> result) {
        assertThat(result.stream()
                        .map(name -> (name.isInterned() ? names.byId(name.id()) : name).text())
                        .toList())
                .isEqualTo(IntStream.range(0, result.size())
                        .mapToObj(i -> "name " + i)
                        .toList());
    }
}
