package dev.rocprofsys.agent.causal;

import static dev.rocprofsys.core.settings.Settings.CAUSAL;

import dev.rocprofsys.agent.api.ApiCalls;
import dev.rocprofsys.agent.bridge.CausalHook;
import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.agent.bytecode.ApplicationClasses;
import dev.rocprofsys.agent.bytecode.NativeCallHooks;
import dev.rocprofsys.agent.causal.edit.CausalEditor;
import dev.rocprofsys.agent.causal.edit.Places;
import dev.rocprofsys.agent.weave.Weaving;
import dev.rocprofsys.causal.delay.VirtualClock;
import dev.rocprofsys.causal.experiment.Loop;
import dev.rocprofsys.causal.experiment.Scope;
import dev.rocprofsys.causal.experiment.Series;
import dev.rocprofsys.causal.experiment.Subject;
import dev.rocprofsys.causal.experiment.WholeRun;
import dev.rocprofsys.causal.progress.Points;
import dev.rocprofsys.causal.store.ResultFiles;
import dev.rocprofsys.causal.store.Store;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.settings.Configuration;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Wires a causal run together. It weaves and edits with the same parts as tracing, and has listeners of its own. */
public final class CausalRun {
    private static final int PROBE_REHEARSALS = 20_000;

    private CausalRun() {}

    /** Returns what is to run at exit. */
    public static Runnable start(
            Configuration configuration,
            Program program,
            @Nullable Path rootFolder,
            File agentJar,
            Instrumentation instrumentation) {
        try {
            return wire(configuration, program, rootFolder, agentJar, instrumentation);
        } catch (IOException | InvalidPathException e) {
            Messages.warn("No causal profiling: " + e.getMessage());
            return () -> {};
        }
    }

    private static Runnable wire(
            Configuration configuration,
            Program program,
            @Nullable Path rootFolder,
            File agentJar,
            Instrumentation instrumentation)
            throws IOException {
        Store store =
                new Store(ResultFiles.of(configuration, program, rootFolder), configuration.get(CAUSAL.fileReset));
        VirtualClock clock = new VirtualClock();
        Points points = new Points(clock);
        Participants participants = new Participants(clock);
        CausalHook.install(new CodeListener(participants, points));
        rehearse(participants);
        participants.startSweeping();
        new Weaving(JdkListeners.of(participants, new Losses()), agentJar, instrumentation).install();

        Scope scope = new Scope(configuration);
        Places places = new Places(scope, program);
        boolean endToEnd = configuration.get(CAUSAL.endToEnd);
        CausalEditor editor = new CausalEditor(places, endToEnd ? List.of() : configuration.get(CAUSAL.progress));
        new ApplicationClasses(List.of(new NativeCallHooks(), editor), instrumentation).install();

        Subject subject = new RunningProgram(participants, places, instrumentation);
        Series series = endToEnd
                ? new WholeRun(configuration, scope, subject, clock, program.tag(), store)
                : new Loop(configuration, scope, subject, clock, points, store);
        Hook.api = new ApiCalls(new CausalApi(participants, points), null);
        series.begin();
        return () -> {
            series.finish();
            editor.report();
        };
    }

    private static void rehearse(Participants participants) {
        // Loading a class takes locks. Once those are hooked, a hook's first call would call itself.
        participants.settle();
        participants.beginWaking(Thread.currentThread());
        participants.endOperation();
        Objects.requireNonNull(participants.silence()).account.beginWait();
        participants.endOperation();
        participants.catchUp();
        // The JIT leaves out a branch that it has never seen taken, and the first experiment would undo all its work.
        try (Participant silent = participants.silence()) {
            for (int i = 0; i < PROBE_REHEARSALS; i++) {
                Object token = i % 2 == 0 ? null : silent;
                CausalHook.leave(CausalHook.at(token, i % 4 < 2 ? CausalHook.ELSEWHERE : CausalHook.NOTHING));
            }
        }
    }
}
