package dev.rocprofsys.causal.experiment;

import dev.rocprofsys.causal.results.Location;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The running program, as experiments see and change it. */
public interface Subject {
    /** For a few of the threads that wait for no other, the places in scope on their stacks, innermost first. */
    List<List<Location>> sample();

    /** Whether the place has the probes that selecting it needs. All do in a scope that the user has named. */
    boolean hasProbes(Location place);

    /** Gives probes to these places or takes them away, which makes the JIT compile their classes again. */
    void setProbes(Collection<Location> places, boolean present);

    /** Makes time in this place count, and in no other. */
    void select(@Nullable Location place);

    /** Selects whichever place with probes is entered first. */
    void selectFirstEntered();

    @Nullable
    Location selected();

    /** The time that the JIT has worked so far. */
    long compilingMillis();
}
