package dev.rocprofsys.agent.causal;

import static dev.rocprofsys.core.settings.Settings.CAUSAL;

import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.agent.causal.weave.ApplicationWeaving;
import dev.rocprofsys.agent.causal.weave.JdkWeaving;
import dev.rocprofsys.agent.causal.weave.Places;
import dev.rocprofsys.causal.delay.VirtualClock;
import dev.rocprofsys.causal.experiment.Loop;
import dev.rocprofsys.causal.experiment.Scope;
import dev.rocprofsys.causal.experiment.Series;
import dev.rocprofsys.causal.experiment.Subject;
import dev.rocprofsys.causal.experiment.WholeRun;
import dev.rocprofsys.causal.progress.Points;
import dev.rocprofsys.causal.store.ResultFiles;
import dev.rocprofsys.causal.store.Store;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.settings.Configuration;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Wires a causal run together. {@link CausalHook} must have been defined in {@code java.base}. */
public final class CausalRun {
    private static final int PROBE_REHEARSALS = 20_000;

    private CausalRun() {}

    /** Returns what is to run at exit. */
    public static Runnable start(
            Configuration configuration, Program program, @Nullable Path rootFolder, Instrumentation instrumentation) {
        try {
            return wire(configuration, program, rootFolder, instrumentation);
        } catch (IOException | InvalidPathException | UnmodifiableClassException e) {
            Messages.warn("No causal profiling: " + e.getMessage());
            return () -> {};
        }
    }

    private static Runnable wire(
            Configuration configuration, Program program, @Nullable Path rootFolder, Instrumentation instrumentation)
            throws IOException, UnmodifiableClassException {
        Store store =
                new Store(ResultFiles.of(configuration, program, rootFolder), configuration.get(CAUSAL.fileReset));
        VirtualClock clock = new VirtualClock();
        Points points = new Points(clock);
        Participants participants = new Participants(clock);
        Hooks hooks = new Hooks(participants, points);
        CausalHook.install(hooks);
        rehearse();
        rehearseProbes();
        JdkWeaving.install(instrumentation);

        Scope scope = new Scope(configuration);
        Places places = new Places(scope, program);
        boolean endToEnd = configuration.get(CAUSAL.endToEnd);
        ApplicationWeaving weaving =
                new ApplicationWeaving(places, endToEnd ? List.of() : configuration.get(CAUSAL.progress));
        instrumentation.addTransformer(weaving, true);

        Subject subject = new RunningProgram(participants, places, instrumentation);
        Series series = endToEnd
                ? new WholeRun(configuration, scope, subject, clock, program.tag(), store)
                : new Loop(configuration, scope, subject, clock, points, store);
        Hook.api = new CausalApi(hooks, points);
        series.begin();
        return () -> {
            series.finish();
            weaving.report();
        };
    }

    /** Loading a class or linking a lambda takes locks. Once those are hooked, a hook's first call would call itself. */
    private static void rehearse() {
        CausalHook.signal(CausalHook.SETTLE);
        CausalHook.end(CausalHook.begin(Thread.currentThread(), CausalHook.WAKE));
        CausalHook.signal(CausalHook.BEFORE_PARK);
        CausalHook.signal(CausalHook.AFTER_WAIT);
    }

    /** The JIT leaves out a branch that it has never seen taken, and the first experiment would undo all its work. */
    private static void rehearseProbes() {
        Object silence = CausalHook.begin(null, CausalHook.SILENCE);
        for (int i = 0; i < PROBE_REHEARSALS; i++) {
            Object token = i % 2 == 0 ? null : silence;
            CausalHook.leave(CausalHook.at(token, i % 4 < 2 ? CausalHook.ELSEWHERE : CausalHook.NOTHING));
        }
        CausalHook.end(silence);
    }
}
