package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.internals.ObjectHeaders;
import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.agent.throttle.Throttles;
import dev.rocprofsys.agent.wait.Wakers;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Arrows from whatever completes a {@link CompletableFuture} to all that depends on it. They are made just before the
 * future completes, and are left under each dependent, since any thread may be the one to run that.
 *
 * <p>{@code allOf}, {@code anyOf} and {@code thenCompose} relay one future's result to another and run no code of the
 * user's. They pass on the arrow of the source that decided.
 */
public final class Completions {
    private static final String FUTURE = "java.util.concurrent.CompletableFuture";
    private static final int MAX_DEPENDENTS = 1024;

    private final WorkingThreads threads;
    private final TaskKinds kinds;
    private final HandOffs handOffs;
    private final Wakers wakers;
    private final Throttle outsideOfStages;

    Completions(WorkingThreads threads, TaskKinds kinds, HandOffs handOffs, Wakers wakers, Throttles throttles) {
        this.threads = threads;
        this.kinds = kinds;
        this.handOffs = handOffs;
        this.wakers = wakers;
        this.outsideOfStages = throttles.createUnreported(EventNames.STAGE_COMPLETE, 1);
    }

    /** Called before a future gets its result, with the top of its stack of dependents. */
    public void completing(Object future, Object stack) {
        ThreadTasks self = threads.currentTasks();
        // A counted stage passes on no arrows.
        if (self == null || self.stageTick != 0) {
            return;
        }
        Scope scope = self.innermost();
        boolean own = scope.future == future;
        if (Layout.RESULT.of(future) == null && (own || outsideOfStages.admits())) {
            scope.completed |= own;
            long incoming = own ? scope.spareArrow : relayedArrow(self, future);
            List<Object> dependents = dependentsIn(stack);
            if (!dependents.isEmpty()) {
                draw(self.recorder, own ? scope : null, incoming, dependents);
            }
        }
    }

    /** Called when a future is completed by hand or by a timeout, in which the sources it has so far play no part. */
    public void overruled(Object future) {
        ThreadTasks self = ObjectHeaders.mayHaveHash(future) ? threads.currentTasks() : null;
        if (self != null) {
            relayedArrow(self, future);
        }
    }

    @OutOfLine
    private void draw(Recorder recorder, @Nullable Scope stage, long incoming, List<Object> dependents) {
        long now = System.nanoTime();
        if (dependents.size() == 1 && incoming != Recorder.NO_ARROW) {
            give(dependents.get(0), incoming);
        } else if (stage == null) {
            giveEach(
                    dependents,
                    recorder.instant(Categories.TASK, EventNames.STAGE_COMPLETE, now)
                            .arrowIn(incoming));
        } else if (recorder.isOpen(stage.slice)) {
            giveEach(dependents, recorder.amend(stage.slice));
            recorder.end(stage.slice, now);
        } else {
            for (Object dependent : dependents) {
                give(dependent, Recorder.NO_ARROW);
            }
        }
    }

    /** The last of an {@code allOf}'s sources decides. Of the others' sources, only the first leaves an arrow. */
    @OutOfLine
    private long relayedArrow(ThreadTasks self, Object future) {
        long arrow = Recorder.NO_ARROW;
        long latest = Long.MIN_VALUE;
        while (handOffs.take(future, HandOffs.DEPENDENCY, self.handOff) != null) {
            if (self.handOff.time >= latest) {
                latest = self.handOff.time;
                arrow = self.handOff.arrow;
            }
        }
        return arrow;
    }

    /** Stages, the futures of relays, and the threads that wait. */
    @OutOfLine
    private List<Object> dependentsIn(Object stack) {
        List<Object> dependents = new ArrayList<>();
        Object node = stack;
        for (int i = 0; i < MAX_DEPENDENTS && node != null; i++, node = Layout.NEXT.of(node)) {
            Object dependent = Layout.WAITER.of(node) instanceof Thread waiter
                    ? waiter
                    : dependentOf(Objects.requireNonNullElse(Layout.BASE.of(node), node));
            if (dependent != null) {
                dependents.add(dependent);
            }
        }
        return dependents;
    }

    private @Nullable Object dependentOf(Object completion) {
        Shape shape = kinds.shapeOf(completion);
        Object target = shape.dependent == null ? null : shape.dependent.of(completion);
        if (target == null || Layout.RESULT.of(target) != null) {
            return null;
        }
        TaskKind kind = kinds.of(completion, shape);
        if (shape.isWrapper() && (kind == null || kind.runs.isOn())) {
            return null;
        }
        Object dependent = shape.isWrapper() ? completion : target;
        boolean needsAllSources = completion.getClass().getName().startsWith(FUTURE + "$Bi");
        return needsAllSources || !handOffs.has(dependent, HandOffs.DEPENDENCY) ? dependent : null;
    }

    private void giveEach(List<Object> dependents, Recorder event) {
        for (Object dependent : dependents) {
            long arrow = event.newArrow();
            event.arrowOut(arrow);
            give(dependent, arrow);
        }
        event.commit();
    }

    /** A source with no arrow leaves its entry too, or another source would seem to have decided. */
    private void give(Object dependent, long arrow) {
        if (!(dependent instanceof Thread waiter)) {
            handOffs.put(dependent, HandOffs.DEPENDENCY, arrow, System.nanoTime(), 0);
        } else if (arrow != Recorder.NO_ARROW) {
            wakers.give(waiter, arrow);
        }
    }

    /** Looked up when the first future completes, so that a program without any loads none of these classes. */
    private static final class Layout {
        static final PrivateField RESULT = PrivateField.ofJdk(FUTURE, "result");
        static final PrivateField NEXT = PrivateField.ofJdk(FUTURE + "$Completion", "next");
        static final PrivateField WAITER = PrivateField.ofJdk(FUTURE + "$Signaller", "thread");

        /** A stage of two futures stands in the second one's stack by proxy. */
        static final PrivateField BASE = PrivateField.ofJdk(FUTURE + "$CoCompletion", "base");
    }
}
