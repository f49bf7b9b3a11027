package dev.rocprofsys.e2e.programs;

import static dev.rocprofsys.e2e.programs.Play.MAIN;
import static dev.rocprofsys.e2e.programs.Play.awaited;
import static dev.rocprofsys.e2e.programs.Play.expect;
import static dev.rocprofsys.e2e.programs.Play.finish;
import static dev.rocprofsys.e2e.programs.Play.marked;
import static dev.rocprofsys.e2e.programs.Play.marking;
import static dev.rocprofsys.e2e.programs.Play.start;
import static dev.rocprofsys.e2e.programs.Play.until;
import static dev.rocprofsys.e2e.programs.Play.untilEnded;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.rocprofsys.api.Profiler;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

@SuppressWarnings("FutureReturnValueIgnored")
public final class Futures {
    private Futures() {}

    public static void chain() {
        later("first")
                .thenApply(value -> marked("inline"))
                .thenApplyAsync(value -> marked("async"))
                .join();
    }

    public static void fanOut() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        CompletableFuture<String> root = later("root");
        CompletableFuture.allOf(
                        root.thenRun(marking("branch 1")),
                        root.thenRun(marking("branch 2")),
                        root.thenRunAsync(marking("branch 3"), pool))
                .join();
        finish(pool);
    }

    public static void combine() {
        later("left")
                .thenCombine(later("right"), (left, right) -> marked("both"))
                .join();
    }

    public static void compose() {
        later("outer")
                .thenCompose(value -> {
                    Profiler.mark("composing");
                    CompletableFuture<String> inner = new CompletableFuture<>();
                    Thread composer = Thread.currentThread();
                    return inner.completeAsync(
                            () -> {
                                untilEnded(composer);
                                return marked("inner");
                            },
                            Futures::onNewThread);
                })
                .join();
    }

    public static void allOf() {
        CompletableFuture<String> one = later("early 1");
        CompletableFuture<String> two = later("early 2");
        CompletableFuture.allOf(one, after("last", () -> one.isDone() && two.isDone()), two)
                .join();
    }

    public static void anyOf() {
        AtomicBoolean decided = new AtomicBoolean();
        CompletableFuture<String> loser = after("loser", decided::get);
        CompletableFuture.anyOf(loser, later("winner")).join();
        decided.set(true);
        until(loser::isDone);
    }

    public static void overruled() throws Exception {
        CompletableFuture<String> finished = later("finished in time");
        CompletableFuture<Void> all = CompletableFuture.allOf(finished, new CompletableFuture<>());
        start("watchdog", () -> {
            until(finished::isDone);
            all.completeExceptionally(new TimeoutException());
        });
        expect(CompletionException.class, all::join);
    }

    public static void byHand() throws Exception {
        CompletableFuture<String> future = new CompletableFuture<>();
        start("completer", () -> future.complete(awaited("completing")));
        future.get();
    }

    public static void failure() {
        later("before the failure")
                .thenApply(value -> Integer.parseInt(marked("failing")))
                .exceptionally(exception -> marked("recovering").length())
                .join();
    }

    public static void skipped() throws Exception {
        CompletableFuture<?> end =
                later("before the skip").thenApply(Integer::parseInt).thenRun(marking("never"));
        expect(CompletionException.class, end::join);
    }

    public static void timeout() throws Exception {
        expect(TimeoutException.class, () -> new CompletableFuture<>().get(20, MILLISECONDS));
    }

    /** A stage that ends once the main thread waits, and so after its dependents are in place. */
    private static CompletableFuture<String> later(String mark) {
        return after(mark, () -> MAIN.getState() == Thread.State.WAITING);
    }

    private static CompletableFuture<String> after(String mark, BooleanSupplier condition) {
        return CompletableFuture.supplyAsync(
                () -> {
                    until(condition);
                    return marked(mark);
                },
                Futures::onNewThread);
    }

    private static void onNewThread(Runnable stage) {
        new Thread(stage).start();
    }
}
