package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.StageEvents;
import dev.rocprofsys.agent.task.Completions;
import dev.rocprofsys.agent.task.Runs;
import dev.rocprofsys.agent.task.Tasks;
import org.jspecify.annotations.Nullable;

/** The stages of {@link CompletableFuture}, and the arrows between them. */
public final class StageProbe extends StageEvents {
    private final Runs runs;
    private final Completions completions;

    public StageProbe(Tasks tasks) {
        this.runs = tasks.runs;
        this.completions = tasks.completions;
    }

    @Override
    public boolean running(Object stage) {
        return runs.begin(stage);
    }

    @Override
    public void ran(@Nullable Throwable failure) {
        runs.end(failure);
    }

    @Override
    public void claimed(Object stage, boolean runsInPlace) {
        if (runsInPlace) {
            runs.beginInlineStage(stage);
        }
    }

    @Override
    public void fired(Object future) {
        runs.endInlineStage(future);
    }

    @Override
    public void completing(Object future, @Nullable Object dependents) {
        if (dependents != null) {
            completions.completing(future, dependents);
        }
    }

    @Override
    public void failing(Object future, @Nullable Object dependents, Throwable failure) {
        runs.failed(future, failure);
        completing(future, dependents);
    }

    @Override
    public void overruling(Object future) {
        completions.overruled(future);
    }
}
