package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.measure.Conduct;
import dev.rocprofsys.analysis.measure.Places;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Waits;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.operation.Breakdown;
import dev.rocprofsys.analysis.operation.Expense;
import dev.rocprofsys.analysis.operation.Instances;
import dev.rocprofsys.analysis.operation.Queueing;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.UsersCode;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.WaitKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The faults of one kind of request. A finding's cost is the latency that an average request would lose. A queue at the
 * server comes from the time that its threads spend on each request, and is taken to shrink with that.
 */
final class SlowRequests {
    private static final double LEAST_SHARE = 0.25;
    private static final double LEAST_SHARE_OF_GC = 0.1;
    private static final long LEAST_NANOS = 1_000_000;
    /** One shorter call, sleep or computation is only the request's work, which the table of its time shows. */
    private static final long LONG_NANOS = 50_000_000;

    private static final double MANY_CALLS = 3.5;
    private static final double MUCH_OF_THE_CORES = 0.5;
    private static final double MOST_IDLE = 0.15;

    private final Run run;
    private final String name;
    private final Breakdown time;
    /** Whether the server's queue is mostly this operation's doing. */
    private final boolean fillsQueue;
    /** The mean time from when a thread takes a request up. */
    private final long served;

    /** What these requests together use. */
    private final double shareOfCores;

    SlowRequests(Run run, Instances requests, Breakdown time, boolean fillsQueue) {
        this.run = run;
        this.name = requests.name;
        this.shareOfCores = Math.min(
                1,
                requests.perSecond()
                        * time.mean(Expense.COMPUTING)
                        / 1e9
                        / run.cpu().cores());
        this.time = time;
        this.fillsQueue = fillsQueue;
        this.served = Math.max(1, time.mean() - time.mean(Expense.SERVERS_QUEUE));
    }

    /** With {@code alsoLongWork}, a long call or computation counts as a fault. */
    List<Finding> findings(boolean alsoLongWork) {
        List<Finding> found = new ArrayList<>();
        long onLoops = time.perInstance(time.sitesOnLoops().total());
        if (onLoops >= LEAST_NANOS && onLoops >= LEAST_SHARE * served / 2) {
            found.add(blockedLoop(onLoops));
        } else {
            time.expenses().stream()
                    .filter(expense -> !expense.equals(Expense.SERVERS_QUEUE) && matters(expense))
                    .forEach(expense -> explain(expense, alsoLongWork).ifPresent(found::add));
        }
        long queued = time.mean(Expense.SERVERS_QUEUE);
        if (found.isEmpty() && fillsQueue && queued >= 2 * LEAST_NANOS && queued >= LEAST_SHARE * time.mean()) {
            busyWorkers(Expense.SERVERS_QUEUE).ifPresent(found::add);
        }
        return found.stream().map(finding -> finding.about(name)).toList();
    }

    private boolean matters(Expense expense) {
        double least = expense.kind() == Expense.Kind.GC ? LEAST_SHARE_OF_GC : LEAST_SHARE;
        // Time that the trace does not explain may hide more of the same expense, so it dilutes a share only so far.
        long explained = Math.max(served / 2, served - time.mean(Expense.UNTRACED));
        return time.mean(expense) >= LEAST_NANOS && costOf(expense) >= least * explained;
    }

    /** Requests that fill the cores wait for one because of their own computing. */
    private long costOf(Expense expense) {
        boolean causesTheWait = expense.equals(Expense.COMPUTING) && fillsTheCores();
        return time.mean(expense) + (causesTheWait ? time.mean(Expense.LACKING_A_CORE) : 0);
    }

    private boolean fillsTheCores() {
        return shareOfCores >= MUCH_OF_THE_CORES && time.mean(Expense.LACKING_A_CORE) >= LEAST_SHARE * served;
    }

    private Optional<Finding> explain(Expense expense, boolean alsoLongWork) {
        Tally<WaitSite> sites = time.sitesOf(expense);
        long nanos = time.mean(expense);
        boolean isLong = alsoLongWork && nanos >= LONG_NANOS;
        if (!sites.keys().isEmpty() && sites.ranked().get(0).pinned()) {
            return finding(
                    Finding.Kind.PINNED_VIRTUAL_THREADS,
                    expense,
                    nanos,
                    "blocks with its virtual thread pinned",
                    " No other virtual thread can use the carrier meanwhile.",
                    "Replace the synchronized block around that call by a ReentrantLock, or move to JDK 24 or later.");
        }
        return switch (expense.kind()) {
            case LOCK ->
                finding(
                        Finding.Kind.HOT_LOCK,
                        expense,
                        nanos,
                        "waits for a lock",
                        new Holders(run, sites::has).sentence(),
                        "Move the slow work out of the lock, or give unrelated requests locks of their own.");
            case RESOURCE -> resource(expense, sites, isLong);
            case QUEUE -> busyWorkers(expense);
            case GC ->
                finding(
                        Finding.Kind.GC_PRESSURE,
                        expense,
                        nanos,
                        "is held up by the garbage collector",
                        "",
                        "Give the heap more room (-Xmx), allocate less, or use -XX:+UseZGC.");
            case CALL, BLOCKED -> blocking(expense, sites, isLong);
            case CPU -> isLong || (alsoLongWork && fillsTheCores()) ? computing() : Optional.empty();
            case CORE, UNTRACED -> Optional.empty();
        };
    }

    private Optional<Finding> computing() {
        String cores = " These requests use "
                + Units.percent(shareOfCores) + " of the cores, so each also waits "
                + Units.time(time.mean(Expense.LACKING_A_CORE)) + " for one.";
        return finding(
                Finding.Kind.SERIAL_PHASE,
                Expense.COMPUTING,
                costOf(Expense.COMPUTING) / 2,
                fillsTheCores() ? "keeps the cores busy" : "computes for long",
                (fillsTheCores() ? cores : "") + Places.parts(time.running()),
                "Make that code cheaper, or cache its result. The gain is for half its time.");
    }

    private Optional<Finding> resource(Expense expense, Tally<WaitSite> sites, boolean isLong) {
        if (!isEndedByPeers(expense)) {
            return blocking(expense, sites, isLong);
        }
        Holders holders = new Holders(run, site -> Expense.of(site).equals(expense));
        Extent extent = Extent.of(run.steps(), run.stepsAt(sites::has));
        long held = holders.conduct().nanos(State.RUNNING, State.READY, State.BLOCKED, State.PAUSED);
        long atOnce = Math.max(1, Math.round(held / (double) Math.max(1, extent.to() - extent.from())));
        return finding(
                Finding.Kind.LIMITED_RESOURCE,
                expense,
                time.mean(expense),
                "queues for a resource that other requests hold",
                " About " + atOnce + " held it at once." + holders.sentence(),
                "Raise the limit, such as the size of the connection pool, or hold the resource for less time.");
    }

    /** Whether the threads that end the waits are in the same line of work, unlike a client's thread that has an answer. */
    private boolean isEndedByPeers(Expense expense) {
        Steps steps = run.steps();
        Set<String> waiters =
                time.stepsOf(expense).mapToObj(steps::track).map(Words::family).collect(Collectors.toSet());
        Tally<Boolean> byPeer = new Tally<>();
        time.stepsOf(expense).forEach(step -> {
            int releaser = run.slices().is(steps.slice(step), Role.WAIT)
                    ? run.graph().releaserOf(steps.slice(step))
                    : Slices.NONE;
            Stream<Track> wakers = releaser != Slices.NONE
                    ? Stream.of(run.slices().track(releaser))
                    : steps.portions(step).stream().flatMap(portion -> Stream.ofNullable(portion.waker()));
            wakers.forEach(waker -> byPeer.add(waiters.contains(Words.family(waker)), 1));
        });
        return byPeer.share(true) > 0.5;
    }

    private Optional<Finding> blocking(Expense expense, Tally<WaitSite> sites, boolean isLong) {
        long nanos = time.mean(expense);
        // Short waits are only summed, so their number comes from the mean length at those sites.
        double calls = nanos
                * (run.waits().count(sites::has)
                        / (double) Math.max(1, run.waits().at(sites::has).total()));
        boolean toAPeer = expense.kind() == Expense.Kind.CALL;
        // A client with threads of its own shows only as a wait for them. Only a long row is surely one of calls.
        boolean forAClient = isLong
                && sites.keys().stream()
                        .noneMatch(site ->
                                site.isSleep() || site.kind().isForOutsideWorld() || site.kind() == WaitKind.PROCESS);
        if (calls >= MANY_CALLS && (toAPeer || forAClient)) {
            return finding(
                    Finding.Kind.BLOCKED_PATH,
                    expense,
                    (long) (nanos * (1 - 1 / calls)),
                    (toAPeer ? "calls " + expense.subject() : "blocks") + " again and again",
                    " That is about " + Math.round(calls) + (toAPeer ? " answers" : " waits")
                            + ", one after another, of " + Units.time((long) (nanos / calls)) + " each.",
                    "Ask for all of them in one call, or make the calls at the same time.");
        }
        return !isLong
                ? Optional.empty()
                : finding(
                        Finding.Kind.BLOCKED_PATH,
                        expense,
                        nanos,
                        "blocks for long",
                        "",
                        "Make what it waits for faster, cache the result, or answer without waiting for it.");
    }

    private Finding blockedLoop(long nanos) {
        Tally<WaitSite> sites = time.sitesOnLoops();
        Tally<CallStack> stacks = Waits.stacksOf(sites);
        return new Finding(
                        Finding.Kind.BLOCKED_EVENT_LOOP,
                        name + " blocks its event loop",
                        "Each request holds the loop for " + Units.time(nanos) + ", " + Words.blocking(sites)
                                + Words.in(run, stacks) + ". All its other connections wait meanwhile, and their"
                                + " clients see that time on top of the latencies here.",
                        run.places().of(stacks),
                        "Hand the blocking call to a pool of workers or to a virtual thread.",
                        Extent.of(run.steps(), time.stepsAt(sites.ranked().get(0))))
                .costing(nanos);
    }

    /** While a worker is idle, a task waits only for that worker to get a core, and more threads would not help. */
    private Optional<Finding> busyWorkers(Expense queue) {
        Queueing queueing = time.queueingOf(queue);
        Conduct workers = run.conduct(queueing.stepsOfWorkers());
        boolean computes = workers.share(State.RUNNING, State.READY, State.PAUSED) > 0.5;
        if (queueing.idleShare() > MOST_IDLE || (!computes && queueing.isForVirtualThreads())) {
            return Optional.empty();
        }
        Tally<CallStack> stacks = computes ? workers.running() : workers.blocked();
        if (computes && isMostlyTheServers(stacks)) {
            return Optional.empty();
        }
        boolean ofServer = queue.equals(Expense.SERVERS_QUEUE);
        return Optional.of(new Finding(
                        computes ? Finding.Kind.SLOW_STAGE : Finding.Kind.STARVED_POOL,
                        name + " waits for a thread of " + (ofServer ? "the server" : Words.quoted(queue.subject())),
                        "An average request queues for " + Units.time(time.mean(queue)) + " of its "
                                + Units.time(time.mean())
                                + ". Meanwhile the threads are "
                                + (computes ? "computing" : Words.blocking(workers.blockedSites()))
                                + Words.in(run, stacks) + ".",
                        run.places().of(stacks),
                        computes
                                ? "Make that code cheaper, or spread it over more cores. The gain is for an empty queue."
                                : "Add threads or use virtual ones, if what they wait for can take the load.",
                        Extent.of(run.steps(), queueing.stepsOfWorkers()))
                .costing(time.mean(queue)));
    }

    /** That is so of a server that is simply at full load. With no sample in the user's code, that code is not known. */
    private boolean isMostlyTheServers(Tally<CallStack> stacks) {
        UsersCode usersCode = run.places().usersCode();
        long users = stacks.keys().stream()
                .filter(stack -> stack.ownFrames().stream().anyMatch(frame -> usersCode.has(frame.function())))
                .mapToLong(stacks::get)
                .sum();
        return users > 0 && users < stacks.total() / 2;
    }

    private Optional<Finding> finding(
            Finding.Kind kind, Expense expense, long gain, String title, String more, String advice) {
        String evidence = "Of an average request's " + Units.time(time.mean()) + ", " + Units.time(time.mean(expense))
                + " goes into " + describe(expense) + "." + more;
        List<String> place = run.places().of(stacksOf(expense));
        Extent extent = Extent.of(run.steps(), time.stepsOf(expense));
        return Optional.of(new Finding(kind, name + " " + title, evidence, place, advice, extent)
                .costing(fillsQueue ? (long) (gain * (time.mean() / (double) served)) : gain));
    }

    private String describe(Expense expense) {
        return expense.kind() == Expense.Kind.CPU
                ? "computing" + Words.in(run, time.running())
                : time.describe(expense);
    }

    private Tally<CallStack> stacksOf(Expense expense) {
        return expense.kind() == Expense.Kind.CPU ? time.running() : Waits.stacksOf(time.sitesOf(expense));
    }
}
