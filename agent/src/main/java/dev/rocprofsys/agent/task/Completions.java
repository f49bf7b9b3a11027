package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Arrows from whatever completes a {@link CompletableFuture} to all that depends on it. They are made just before the
 * future completes, and are left under each dependent, since any thread may be the one to run that.
 *
 * <p>{@code allOf}, {@code anyOf} and {@code thenCompose} relay one future's result to another and run no code of the
 * user's. They pass on the arrow of the source that decided.
 */
public final class Completions {
    private static final int MAX_DEPENDENTS = 1024;
    private static final String COMPLETE = "CompletableFuture.complete";

    private final Threads threads;
    private final TaskKinds kinds;
    private final Waits waits;
    private final WeakTable<HandOff> dependencies;

    Completions(Threads threads, TaskKinds kinds, Waits waits, WeakTable<HandOff> dependencies) {
        this.threads = threads;
        this.kinds = kinds;
        this.waits = waits;
        this.dependencies = dependencies;
    }

    /** Called before a future gets its result. */
    public void completing(Object future) {
        Activity activity = Activity.current(threads);
        if (activity == null || Layout.RESULT.of(future) != null) {
            return;
        }
        Scope scope = activity.innermost();
        boolean own = scope.future == future;
        scope.completed |= own;
        long incoming = own ? scope.spareArrow : relayedArrow(future);
        List<Object> dependents = dependentsOf(future);
        if (dependents.isEmpty()) {
            return;
        }
        Recorder recorder = activity.recorder;
        if (dependents.size() == 1 && incoming != Recorder.NO_ARROW) {
            give(dependents.get(0), incoming);
        } else if (own && !recorder.isOpen(scope.slice)) {
            dependents.forEach(dependent -> give(dependent, Recorder.NO_ARROW));
        } else if (own) {
            long now = System.nanoTime();
            giveEach(dependents, recorder.amend(scope.slice));
            recorder.end(scope.slice, now);
        } else {
            Names names = threads.buffers().names();
            giveEach(
                    dependents,
                    recorder.instant(names.of(Categories.TASK), names.of(COMPLETE))
                            .arrowIn(incoming));
        }
    }

    /** Called when a future is completed by hand or by a timeout, in which the sources it has so far play no part. */
    public void overruled(Object future) {
        relayedArrow(future);
    }

    /** The last of an {@code allOf}'s sources decides. Of the others' sources, only the first leaves an arrow. */
    private long relayedArrow(Object future) {
        long arrow = Recorder.NO_ARROW;
        for (HandOff source = dependencies.take(future, 0); source != null; source = dependencies.take(future, 0)) {
            arrow = source.arrow;
        }
        return arrow;
    }

    /** Waiters, stages, and the futures of relays. */
    private List<Object> dependentsOf(Object future) {
        List<Object> dependents = new ArrayList<>();
        Object node = Layout.STACK.of(future);
        for (int i = 0; i < MAX_DEPENDENTS && node != null; i++, node = Layout.NEXT.of(node)) {
            Object completion = Objects.requireNonNullElse(Layout.BASE.of(node), node);
            TaskKinds.Shape shape = kinds.shapeOf(completion);
            Object target = shape.dependent == null ? null : shape.dependent.of(completion);
            if (target != null && Layout.RESULT.of(target) == null) {
                boolean relay = shape.wrapped.isEmpty();
                Object dependent = relay ? target : completion;
                if ((relay || kinds.of(completion) != null)
                        && (needsAllSources(completion) || dependencies.find(dependent, 0) == null)) {
                    dependents.add(dependent);
                }
            }
        }
        while (dependents.size() < MAX_DEPENDENTS) {
            Waits.Waiter waiter = waits.waiters.take(future, Waits.ANY_PHASE);
            if (waiter == null) {
                break;
            }
            dependents.add(waiter);
        }
        return dependents;
    }

    private static boolean needsAllSources(Object completion) {
        return completion.getClass().getName().startsWith("java.util.concurrent.CompletableFuture$Bi");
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
        if (dependent instanceof Waits.Waiter waiter) {
            waiter.release(arrow);
        } else if (!dependencies.add(new HandOff(dependent, arrow, 0, HandOff.ANY_POOL, null))
                && arrow != Recorder.NO_ARROW) {
            threads.buffers().losses().drop(Losses.Cause.ARROW, 1);
        }
    }

    /** Looked up when the first future completes, so that a program without any loads none of these classes. */
    private static final class Layout {
        static final PrivateField RESULT = field("", "result");
        static final PrivateField STACK = field("", "stack");
        static final PrivateField NEXT = field("$Completion", "next");

        /** A stage of two futures stands in the second one's stack by proxy. */
        static final PrivateField BASE = field("$CoCompletion", "base");

        private static PrivateField field(String nested, String name) {
            Class<?> type = Class.forName(Object.class.getModule(), "java.util.concurrent.CompletableFuture" + nested);
            return Objects.requireNonNull(PrivateField.find(type, name), name);
        }
    }
}
