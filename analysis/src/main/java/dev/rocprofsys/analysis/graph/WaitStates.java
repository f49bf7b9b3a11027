package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.SummedWaits;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.Wait;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.WaitKind;
import java.util.List;

/** Decides what each wait means: one for another thread, for the program's own I/O, for load, or for who knows what. */
final class WaitStates {
    private static final State[] STATES = State.values();
    private static final int FIRST_EPHEMERAL_PORT = 32_768;
    private static final int MAX_HOPS = 8;
    /** A wait that begins this soon after another of the same site timed out is the same wait going on. */
    private static final long RETRY_NANOS = 2_000_000;

    /** In this last share of a run, the program is taken to be ending. */
    private static final double ENDING_SHARE = 0.05;

    private final Timeline timeline;
    private final Slices slices;
    private final Releases releases;
    private final List<ThreadHabits> habits;
    private final Sleeps sleeps;
    private final Longs states;
    /** For each track, its time in waits that are {@link State#isOpenEnded}. */
    private final long[] openEnded;

    @SuppressWarnings("EnumOrdinal") // The numbers never leave this class.
    WaitStates(Timeline timeline, Releases releases, List<ThreadHabits> habits) {
        this.timeline = timeline;
        this.slices = timeline.slices();
        this.releases = releases;
        this.habits = habits;
        this.sleeps = new Sleeps(timeline, habits);
        this.states = Longs.zeros(slices.size());
        this.openEnded = new long[habits.size()];
        Longs waits = new Longs();
        slices.with(Role.WAIT).forEach(waits::add);
        for (int i = waits.size() - 1; i >= 0; i--) {
            int wait = (int) waits.get(i);
            State state = classify(wait, i + 1 < waits.size() ? (int) waits.get(i + 1) : Slices.NONE);
            states.set(wait, state.ordinal());
            openEnded[slices.track(wait).index()] += state.isOpenEnded() ? slices.duration(wait) : 0;
        }
        for (Track track : timeline.tracks()) {
            track.summedWaits()
                    .filter(summed -> of(track, summed).isOpenEnded())
                    .forEach(summed -> openEnded[track.index()] += summed.nanos());
        }
        slices.with(Role.WAIT)
                .filter(wait -> of(wait) == State.WAITING && onlyStopsABackgroundThread(wait))
                .forEach(wait -> states.set(wait, State.PACED.ordinal()));
    }

    State of(int wait) {
        return STATES[(int) states.get(wait)];
    }

    State of(Track track, SummedWaits waits) {
        WaitSite site = waits.site();
        Track waker = track.process().thread(waits.wakerTid());
        if (waker == null && site.isSleep()) {
            return sleeps.stateOf(track, site, waits.nanos() / waits.count(), waits.from(), waits.to());
        } else if (site.kind().isForOutsideWorld() || site.kind() == WaitKind.COLLECTION) {
            return ofOutside(track, site, slices.at(track, waits.to()));
        } else if (site.kind().isForLock()) {
            return State.CONTENDED;
        } else if (waker == null) {
            return timeline.hasAllWaits() ? State.CONTENDED : State.UNEXPLAINED;
        }
        // Two threads that take turns cannot be told to wait for each other, so only a busy one gets an edge.
        ThreadHabits other = habits.get(waker.index());
        return waker != track && other.waited < other.lifetime() / 4 ? State.WAITING : State.CONTENDED;
    }

    boolean isInLoop(int slice) {
        return sleeps.isInLoop(slice);
    }

    boolean isBackOff(Track track, WaitSite site) {
        return sleeps.isBackOff(habits.get(track.index()), site);
    }

    private State classify(int slice, int next) {
        Wait wait = slices.waitOf(slice);
        WaitSite site = wait.site();
        Track track = slices.track(slice);
        Moment release = releases.of(slice);
        if (release != null) {
            if (habits.get(track.index()).isEventLoop() && comesFromATimer(release, slices.start(slice))) {
                return State.BLOCKED;
            } else if (site.kind().isForLock() || !comesFromOutside(release, askedAt(slice))) {
                return State.WAITING;
            }
            // Many short waits are for answers. A long one, or one at a queue, is for whatever may come.
            boolean asked = site.kind() != WaitKind.CONDITION && slices.duration(slice) < timeline.wall() / 4;
            return asked ? State.BLOCKED : State.PACED;
        } else if (site.isSleep()) {
            return sleeps.stateOf(track, site, slices.duration(slice), slices.start(slice), slices.end(slice));
        } else if (site.kind().isForOutsideWorld() || site.kind() == WaitKind.COLLECTION) {
            return ofOutside(track, site, slice);
        } else if (wait.timedOut()) {
            return isRetried(slice, next) ? of(next) : State.PACED;
        } else if ((site.kind().isForLock() || site.kind() == WaitKind.SEMAPHORE) && !wait.unfinished()) {
            return State.CONTENDED;
        }
        // An OpenMP barrier has no release for the last thread to arrive.
        return site.kind() == WaitKind.BARRIER && !wait.unfinished() ? State.WAITING : State.UNEXPLAINED;
    }

    /** A program that is ending tells its servers to stop, and may begin to wait only after they have heard of it. */
    private long askedAt(int wait) {
        return Math.min(slices.start(wait), timeline.end() - (long) (ENDING_SHARE * timeline.wall()));
    }

    private boolean isRetried(int wait, int next) {
        return next != Slices.NONE
                && slices.track(next) == slices.track(wait)
                && slices.start(next) - slices.end(wait) < RETRY_NANOS
                && slices.waitOf(next).site().equals(slices.waitOf(wait).site())
                && of(next) == State.WAITING;
    }

    private State ofOutside(Track track, WaitSite site, int slice) {
        return switch (site.kind()) {
            case COLLECTION -> State.PAUSED;
            case SOCKET_ACCEPT -> State.PACED;
            case SOCKET_READ ->
                mayBeAClient(site.target()) && servesConnections(track, slice) ? State.PACED : State.BLOCKED;
            case FILE_READ -> readsStandardInput(site) ? State.PACED : State.BLOCKED;
            default -> State.BLOCKED;
        };
    }

    private boolean readsStandardInput(WaitSite site) {
        // A read that began before an attach has no path, just as that of a child's pipe.
        return site.target().equals(EventNames.STANDARD_INPUT)
                || (timeline.hasAllWaits()
                        && site.target().isEmpty()
                        && slices.with(Role.CHILD_PROCESS).findAny().isEmpty());
    }

    private static boolean mayBeAClient(String address) {
        String port = address.substring(address.lastIndexOf(':') + 1);
        return !port.matches("\\d{1,5}") || Integer.parseInt(port) >= FIRST_EPHEMERAL_PORT;
    }

    /** Whether the thread accepts connections, or was given its work by one that does. */
    private boolean servesConnections(Track track, int slice) {
        boolean serves = habits.get(track.index()).accepts;
        for (int unit = slice; unit != Slices.NONE && !serves; unit = slices.parent(unit)) {
            int cause = slices.cause(unit);
            serves = cause != Slices.NONE && habits.get(slices.track(cause).index()).accepts;
        }
        return serves;
    }

    /** Whether the release goes back, through tasks that were submitted since that time, to an idle event loop. */
    private boolean comesFromOutside(Moment release, long since) {
        Moment moment = release;
        for (int hop = 0; hop < MAX_HOPS && moment.time() > since; hop++) {
            int submitted = taskAt(moment);
            int task = submitted != Slices.NONE ? submitted : stageAt(moment);
            int cause = task == Slices.NONE ? Slices.NONE : slices.cause(task);
            ThreadHabits thread = habits.get(moment.track().index());
            if (cause == Slices.NONE || slices.start(cause) < since) {
                // Much of the wait must have passed before the loop had anything to do.
                return thread.select > thread.lifetime() / 2 && moment.time() - since > (release.time() - since) / 2;
            }
            moment = new Moment(slices.track(cause), Math.min(moment.time(), slices.departure(cause, task)));
        }
        return false;
    }

    /** Whether the release is by a scheduled task, for whose time most of the wait has passed. */
    private boolean comesFromATimer(Moment release, long since) {
        int task = taskAt(release);
        if (task == Slices.NONE || slices.number(task) <= 0) {
            return false;
        }
        long due = slices.start(task) - slices.number(task);
        return due - Math.max(since, slices.start(slices.cause(task))) > (release.time() - since) / 2;
    }

    /** The submitted task that is running at that moment, if any. */
    private int taskAt(Moment moment) {
        int slice = slices.at(moment.track(), moment.time() - 1);
        while (slice != Slices.NONE && !slices.is(slices.cause(slice), Role.SUBMIT)) {
            slice = slices.parent(slice);
        }
        return slice;
    }

    /** The outermost task at that moment, for a stage that no submitted task is around. */
    private int stageAt(Moment moment) {
        int stage = Slices.NONE;
        for (int slice = slices.at(moment.track(), moment.time() - 1);
                slice != Slices.NONE;
                slice = slices.parent(slice)) {
            stage = slices.is(slice, Role.TASK) ? slice : stage;
        }
        return stage;
    }

    /**
     * Whether the wait is for the end of a thread or task that was idle, and has just been told to stop. No arrow shows
     * the telling, and the whole run would otherwise pass for that thread's idling.
     */
    private boolean onlyStopsABackgroundThread(int wait) {
        Moment endOfPool = releases.awaitsPool(slices.waitOf(wait).site()) ? releases.of(wait) : null;
        int lastTask = endOfPool == null ? Slices.NONE : taskAt(endOfPool);
        int awaited = lastTask != Slices.NONE ? lastTask : releases.releaserOf(wait);
        if ((!slices.is(awaited, Role.LIFE) && !slices.is(awaited, Role.TASK))
                || slices.duration(wait) > slices.duration(awaited) / 4) {
            return false;
        }
        int track = slices.track(awaited).index();
        boolean seemsIdle = !timeline.hasAllWaits()
                && slices.is(awaited, Role.LIFE)
                && slices.number(awaited) > 0
                && slices.number(awaited) < slices.duration(awaited) / 10;
        return seemsIdle
                || (isInLoop(awaited)
                        && openEnded[track] + habits.get(track).select
                                > habits.get(track).lifetime() / 2);
    }
}
