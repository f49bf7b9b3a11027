package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A share of a step's time. A step that is one wait has a single portion, and any other divides as the thread's clocks
 * and summed waits say.
 *
 * @param site that of the waits, if the portion is of waits
 * @param waker the thread that ended summed waits, if known
 */
public record Portion(
        State state,
        double share,
        @Nullable WaitSite site,
        @Nullable Track waker) {

    static Portion all(State state, @Nullable WaitSite site) {
        return new Portion(state, 1, site, null);
    }

    public boolean isAt(Predicate<WaitSite> sites) {
        return site != null && sites.test(site);
    }

    Portion scaled(double factor) {
        return new Portion(state, share * factor, site, waker);
    }
}
