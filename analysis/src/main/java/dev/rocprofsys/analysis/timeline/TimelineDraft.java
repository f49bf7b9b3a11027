package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.LongIntMap;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.output.Facts;
import dev.rocprofsys.perfetto.ExtraRows;
import dev.rocprofsys.perfetto.read.TraceVisitor;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers a timeline from what the reader finds. */
final class TimelineDraft implements TraceVisitor {
    private static final Map<String, Samples.Source> SOURCES = Map.of(
            "java.cpu", Samples.Source.CPU,
            "java.wall", Samples.Source.WALL,
            "java.alloc", Samples.Source.ALLOC,
            "java.lock", Samples.Source.LOCK);

    /** An hour of time, or some terabytes. */
    private static final long MAX_WEIGHT = 3_600_000_000_000L;

    private final List<Track> tracks = new ArrayList<>();
    private final LongIntMap trackNumbers = new LongIntMap();
    private final Map<Long, TracedProcess> processes = new HashMap<>();

    private final Map<Track, Counter> counters = new LinkedHashMap<>();
    private final CallStacks stacks = new CallStacks();
    private final WaitSites sites = new WaitSites(stacks);
    private final SliceDraft slices = new SliceDraft(sites);
    private final Arrows arrows = new Arrows();
    private final Gaps gaps = new Gaps();

    private long firstEnd = Long.MAX_VALUE;
    private long lastBegin;
    private long firstSeen = Long.MAX_VALUE;
    private long lastSeen;
    private boolean atOpening;
    private boolean hasSamples;
    private boolean hasThreadTimes;
    private boolean hasForeignData;

    @Override
    public void track(Descriptor descriptor) {
        boolean fresh = trackNumbers.get(descriptor.uuid()) == 0;
        Track track = trackOf(descriptor.uuid());
        track.name = descriptor.name().equals(track.name)
                ? track.name
                : descriptor.name().intern();
        switch (descriptor.kind()) {
            case PROCESS -> {
                if (fresh) {
                    track.process = processOf(descriptor.pid());
                    if (!track.process.name.isEmpty()) {
                        track.process = new TracedProcess(descriptor.pid());
                        processes.put(descriptor.pid(), track.process);
                    }
                    atOpening = true;
                }
                track.process.name = descriptor.name();
            }
            case THREAD -> {
                track.thread = true;
                track.process = processOf(descriptor.pid());
                track.tid = descriptor.tid();
                track.process.threads.put(descriptor.tid(), track);
            }
            case COUNTER, OTHER -> {
                Track parent = trackOf(descriptor.parentUuid());
                track.process = parent.process;
                track.owner = parent.thread ? parent : track;
                if (descriptor.kind() == Descriptor.Kind.COUNTER) {
                    counters.putIfAbsent(track, new Counter(track, descriptor.unit()));
                }
            }
        }
    }

    @Override
    public void event(TrackEvent event) {
        if (!isPlausible(event.time())
                || event.category().equals(Categories.TIMER_SAMPLING)
                || event.category().equals(ExtraRows.CATEGORY)) {
            return;
        }
        Track track = trackOf(event.track());
        int slice = switch (event.type()) {
            case BEGIN -> slices.begin(track, event);
            case END -> slices.end(track, event);
            case INSTANT -> instant(track, event);
            case COUNTER -> count(track, event);
            case UNKNOWN -> Slices.NONE;
        };
        if (slice != Slices.NONE) {
            arrows.add(slice, event);
            see(track, event.time());
            if (event.type() == TrackEvent.Type.BEGIN) {
                lastBegin = Math.max(lastBegin, event.time());
            } else {
                firstEnd = Math.min(firstEnd, event.time());
                atOpening = false;
            }
        }
    }

    @Override
    public void sample(Sample sample) {
        Samples.Source source = SOURCES.get(sample.source());
        Track thread = processOf(sample.pid()).thread(sample.tid());
        if (source != null
                && thread != null
                && isPlausible(sample.time())
                && !sample.stack().isEmpty()) {
            int stack = stacks.numberOf(sample.stack());
            // What the agent allocates or locks is none of the program's, while its CPU time has a name of its own.
            if (source == Samples.Source.CPU || !stacks.get(stack).isInAgent()) {
                long weight = Math.max(0, Math.min(sample.weight(), MAX_WEIGHT));
                thread.samplesToFill(source, stacks).add(sample.time(), weight, stack);
            }
            hasSamples = true;
            see(thread, sample.time());
        }
    }

    @Override
    public void fact(long processUuid, String key, String json) {
        trackOf(processUuid).process.facts.put(key, json);
    }

    @Override
    public void foreignData() {
        hasForeignData = true;
    }

    boolean hasForeignData() {
        return hasForeignData;
    }

    Timeline finish(boolean whole) {
        arrows.forgetUnmatched();
        sites.placeWaitsForLocks();
        Longs order = slices.finish(tracks);
        Slices finished = new Slices(slices, order, tracks);
        arrows.link(finished, order);
        tracks.forEach(Track::sortSamples);

        // Without a program's slice, as in a window of recording, samples may reach further than slices.
        boolean hasProgram = finished.with(Role.PROGRAM).findAny().isPresent();
        long start = firstSeen;
        long end = hasProgram || !hasSamples ? 0 : lastSeen;
        for (int slice = 0; slice < finished.size(); slice++) {
            end = Math.max(end, finished.end(slice));
        }
        // What comes before the program, such as a pause while the agent starts, is no part of its run.
        long programStart =
                finished.with(Role.PROGRAM).mapToLong(finished::start).min().orElse(start);
        start = Math.min(end, gaps.lacksStart ? firstEnd : programStart);
        end = gaps.lacksEnd ? Math.max(start, lastBegin) : end;
        finished.clamp(start, end);
        gaps.slices = finished.size();
        noteGaps(whole);
        List<Counter> filled =
                counters.values().stream().filter(counter -> counter.size() > 0).toList();
        Intervals silence = Silence.of(start, end, finished, tracks, filled);
        gaps.note(
                silence.size() > 0,
                "Nothing was recorded for " + Units.time(silence.total()) + ". Findings leave that time out.");
        boolean hasAllWaits = hasThreadTimes || slices.hasWaitKinds;
        if (!hasAllWaits) {
            tracks.forEach(track -> SampledWaits.addTo(track, finished, sites));
        }
        return new Timeline(start, end, finished, tracks, filled, silence, gaps, hasAllWaits);
    }

    private void noteGaps(boolean whole) {
        gaps.noteFatal(!whole, "The file is cut or damaged. What follows its last whole packet is missing.");
        gaps.noteFatal(gaps.slices == 0, "The trace has no slices.");
        gaps.noteFatal(
                slices.unfinished > 0,
                "Slices with no end: " + slices.unfinished
                        + ". The program was killed or is still running, so they count up to its last event.");
        gaps.noteFatal(
                whole
                        && slices.unfinished == 0
                        && tracks.stream()
                                .map(track -> track.process.facts)
                                .anyMatch(facts -> !facts.isEmpty() && !facts.containsKey(Facts.ENDED)),
                "The recording has no end. The program was killed or is still running, or the file is cut.");
        gaps.note(slices.tooDeep > 0, "Slices nested deeper than " + Slices.MAX_DEPTH + " are left out.");
        gaps.note(slices.tooManyLabels, "Names after the first " + SliceDraft.MAX_LABELS + " count as (other names).");
    }

    private int instant(Track track, TrackEvent event) {
        if (event.category().equals(Categories.ROCPROFSYS) && event.name().equals("data loss")) {
            gaps.add(event, atOpening);
        } else if (event.category().equals(Categories.PTHREAD) && event.name().equals(EventNames.THREAD_TIMES)) {
            addThreadTimes(track, event);
        } else if (event.category().equals(Categories.PTHREAD) && event.name().equals(EventNames.SUMMED_WAITS)) {
            addSummedWaits(track, event);
        } else if (!event.flows().isEmpty() || !event.terminatingFlows().isEmpty()) {
            return slices.instant(track, event);
        }
        return Slices.NONE;
    }

    private void addThreadTimes(Track track, TrackEvent event) {
        Track thread = track.process.thread(event.number(Keys.TID));
        Lane lane = track.process.lanes.get(event.number(Keys.TID));
        if (lane != null) {
            lane.add(ThreadTimes.of(event), lane.track.log(sites));
        } else if (thread != null) {
            thread.log(sites).add(ThreadTimes.of(event));
        }
        hasThreadTimes = true;
    }

    private void addSummedWaits(Track track, TrackEvent event) {
        slices.hasWaitKinds = true;
        // A virtual thread that waits leaves its carrier free, unless it is pinned.
        if (!event.isSet(Keys.VIRTUAL) || event.isSet(Keys.PINNED)) {
            long nanos = Math.min(ThreadTimes.nanos(event, Keys.TOTAL), MAX_WEIGHT);
            long waker = Math.max(event.number(Keys.WAKER_TID), event.number(Keys.OWNER_TID));
            track.log(sites)
                    .addWaits(
                            event.time() - Math.max(nanos, ThreadTimes.nanos(event, Keys.SPAN)),
                            event.time(),
                            nanos,
                            Math.max(1, Math.min(event.number(Keys.COUNT), MAX_WEIGHT)),
                            sites.numberOf(event, event.text(Keys.CALL)),
                            (int) waker);
        }
    }

    private int count(Track track, TrackEvent event) {
        Counter counter = counters.get(track);
        if (counter != null) {
            counter.add(event.time(), event.value());
            firstEnd = Math.min(firstEnd, event.time());
            see(track, event.time());
            atOpening = false;
        }
        return Slices.NONE;
    }

    /** Slices with no end last until the last sign of their process. */
    private void see(Track track, long time) {
        firstSeen = Math.min(firstSeen, time);
        lastSeen = Math.max(lastSeen, time);
        track.process.lastTime = Math.max(track.process.lastTime, time);
    }

    private Track trackOf(long uuid) {
        int number = trackNumbers.get(uuid);
        if (number == 0) {
            tracks.add(new Track(tracks.size(), uuid, processOf(0)));
            number = tracks.size();
            trackNumbers.put(uuid, number);
        }
        return tracks.get(number - 1);
    }

    private TracedProcess processOf(long pid) {
        return processes.computeIfAbsent(pid, TracedProcess::new);
    }

    private static boolean isPlausible(long time) {
        return time >= 0 && time < Timeline.MAX_TIME;
    }
}
