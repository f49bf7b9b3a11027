package dev.rocprofsys.causal.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.causal.delay.Account;
import dev.rocprofsys.causal.delay.VirtualClock;
import dev.rocprofsys.causal.results.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ScoutTest {
    private static final Location OUTER = place("outer");
    private static final Location COMMON = place("common");
    private static final Location RARE = place("rare");
    private static final Location LATE = place("late");

    private final VirtualClock clock = new VirtualClock();
    private final Candidates candidates = new Candidates();
    private final Script program = new Script();

    @Test
    void probesAreAddedOnceAndAgainOnlyForAnotherPhase() {
        Scout scout = new Scout(program, clock, candidates, nanos -> true, Long.MAX_VALUE, false);
        program.stack = sample -> List.of(sample % 20 == 0 ? RARE : COMMON, OUTER);
        takeTurns(scout);
        program.stack = sample -> List.of(sample % 20 == 0 ? LATE : COMMON, OUTER);
        takeTurns(scout);

        assertThat(program.weavings).containsExactly(List.of(OUTER, COMMON, RARE));

        program.stack = sample -> List.of(LATE, OUTER);
        takeTurns(scout);

        assertThat(program.weavings).containsExactly(List.of(OUTER, COMMON, RARE), List.of(LATE));
    }

    @Test
    void codeThatIsTooShortToTimeLosesItsProbesAndItsTurns() {
        program.stack = sample -> List.of(COMMON, OUTER);
        takeTurns(new Scout(program, clock, candidates, nanos -> callEmpty(COMMON), Long.MAX_VALUE, false));

        assertThat(program.stripped).containsExactly(COMMON);
        assertThat(candidates.onStacks(0)).containsExactly(OUTER);
    }

    @Test
    void experimentsWaitForTheJitUnlessTheUserSaidWhenToStart() {
        program.busyLooks = 10;
        new Scout(program, clock, candidates, nanos -> true, Long.MAX_VALUE, true).prepare();
        assertThat(program.busyLooks).isEqualTo(10);

        new Scout(program, clock, candidates, nanos -> true, Long.MAX_VALUE, false).prepare();
        assertThat(program.busyLooks).isZero();
    }

    private void takeTurns(Scout scout) {
        for (int turn = 0; turn < 50; turn++) {
            scout.prepare();
            candidates.next(8, program::hasProbes);
        }
    }

    /** So often that no stall can make the calls seem long. */
    private boolean callEmpty(Location place) {
        Account account = new Account(clock);
        for (int i = 0; i < 1_000_000 && place.equals(program.selected()); i++) {
            account.leaveSelected(Objects.requireNonNull(account.enterSelected()));
        }
        return true;
    }

    private static Location place(String method) {
        return new Location("a.B." + method, "a/B.java", 0);
    }

    private static final class Script implements Subject {
        final List<List<Location>> weavings = new ArrayList<>();
        final List<Location> stripped = new ArrayList<>();
        IntFunction<List<Location>> stack = sample -> List.of(OUTER);
        int busyLooks;
        private int samples;
        private @Nullable Location selected;

        @Override
        public List<List<Location>> sample() {
            return List.of(stack.apply(samples++));
        }

        @Override
        public boolean hasProbes(Location place) {
            return weavings.stream().anyMatch(woven -> woven.contains(place));
        }

        @Override
        public void setProbes(Collection<Location> places, boolean present) {
            if (present) {
                weavings.add(List.copyOf(places));
            } else {
                stripped.addAll(places);
            }
        }

        @Override
        public long compilingMillis() {
            busyLooks = Math.max(0, busyLooks - 1);
            return -60_000L * busyLooks;
        }

        @Override
        public void select(@Nullable Location place) {
            selected = place;
        }

        @Override
        public void selectFirstEntered() {}

        @Override
        public @Nullable Location selected() {
            return selected;
        }
    }
}
