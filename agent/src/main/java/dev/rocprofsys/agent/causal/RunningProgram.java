package dev.rocprofsys.agent.causal;

import dev.rocprofsys.agent.bridge.CausalHook;
import dev.rocprofsys.agent.causal.edit.Places;
import dev.rocprofsys.causal.experiment.Subject;
import dev.rocprofsys.causal.results.Location;
import dev.rocprofsys.core.Messages;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** This JVM as the subject of experiments. */
final class RunningProgram implements Subject {
    private static final int THREADS_IN_A_SAMPLE = 4;

    private final Participants participants;
    private final Places places;
    private final Instrumentation instrumentation;

    RunningProgram(Participants participants, Places places, Instrumentation instrumentation) {
        this.participants = participants;
        this.places = places;
        this.instrumentation = instrumentation;
    }

    /** Stacks are taken at safepoints, which blames neighbours for tiny methods. That can only affect what is tried. */
    @Override
    public List<List<Location>> sample() {
        List<List<Location>> stacks = new ArrayList<>();
        for (Thread thread : participants.nextAtWork(THREADS_IN_A_SAMPLE)) {
            stacks.add(Arrays.stream(thread.getStackTrace())
                    .map(places::of)
                    .filter(Objects::nonNull)
                    .toList());
        }
        return stacks;
    }

    @Override
    public boolean hasProbes(Location place) {
        return places.wantsProbes(place);
    }

    @Override
    public void setProbes(Collection<Location> changing, boolean present) {
        Set<String> changed = places.want(changing, present);
        Messages.detail(
                (present ? "Adding probes to " : "Taking probes from ") + changing.size() + " methods or lines");
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            try {
                if (changed.contains(type.getName())) {
                    instrumentation.retransformClasses(type);
                }
            } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
                Messages.warn("No experiments on " + type.getName() + ": " + e);
            }
        }
    }

    @Override
    public void select(@Nullable Location place) {
        CausalHook.selected = place == null ? CausalHook.NOTHING : places.numberOf(place);
    }

    @Override
    public void selectFirstEntered() {
        CausalHook.selected = CausalHook.FIRST_ENTERED;
    }

    @Override
    public @Nullable Location selected() {
        return places.withNumber(CausalHook.selected);
    }

    @Override
    public long compilingMillis() {
        // Neither a trimmed runtime nor one that only interprets has the bean.
        boolean managed = ModuleLayer.boot().findModule("java.management").isPresent();
        return managed && ManagementFactory.getCompilationMXBean() != null
                ? ManagementFactory.getCompilationMXBean().getTotalCompilationTime()
                : 0;
    }
}
