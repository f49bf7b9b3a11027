package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Conduct;
import dev.rocprofsys.analysis.measure.Places;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Waits;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Threads queue for a monitor or a lock. The change removes the waits, as if the holder's work were done outside. */
final class HotLocks {
    /** Advice for locks inside the JDK, by the start of the frame that takes them. */
    private static final Map<Pattern, String> JDK_LOCKS = Map.of(
            Pattern.compile("java\\.util\\.concurrent\\.ConcurrentHashMap\\."),
            "The map locks a bin while a compute function runs. Compute outside it, or store a future and complete that.",
            Pattern.compile("java\\.util\\.(Hashtable|Vector|Collections\\$Synchronized)"),
            "Use a concurrent collection, or give each thread its own and merge them at the end.",
            Pattern.compile("java\\.io\\.(Print|Buffered)|java\\.util\\.logging\\."),
            "Write less, or let each thread gather its output and write it in large pieces.",
            Pattern.compile("java\\.util\\.concurrent\\.\\w*Blocking(Queue|Deque)\\."),
            "Pass batches through the queue, and not single items.");

    private HotLocks() {}

    static Stream<Suspect> suspects(Run run) {
        Tally<WaitSite> all = run.waits().at(site -> site.kind().isForLock());
        return groups(all).stream()
                .map(sites -> run.waits().at(sites::contains))
                .filter(sites -> Findings.matters(run, sites.total()))
                .filter(sites -> !waitedForOneResult(run, sites))
                .sorted(Comparator.comparingLong(sites -> -sites.total()))
                .map(sites -> new Suspect(Change.withoutWaitsAt(sites::has), () -> describe(run, sites)));
    }

    /** Sites belong together if they share a lock, or the line that takes one of many. */
    private static Collection<Set<WaitSite>> groups(Tally<WaitSite> all) {
        Map<String, Frame> mainCallers = new HashMap<>();
        Map<Frame, Set<WaitSite>> groups = new LinkedHashMap<>();
        for (WaitSite site : all.ranked()) {
            Frame caller = site.target().isEmpty()
                    ? site.caller()
                    : mainCallers.computeIfAbsent(site.target(), lock -> site.caller());
            groups.computeIfAbsent(caller, unused -> new HashSet<>()).add(site);
        }
        return groups.values().stream()
                .filter(sites -> sites.stream().mapToLong(all::get).sum() >= all.total() / 100)
                .toList();
    }

    /**
     * Whether the threads waited once, and all got on together. They then needed what the holder made, as with a lazy
     * getter, and would wait for it without the lock too. The holder's work is left to the other rules.
     */
    private static boolean waitedForOneResult(Run run, Tally<WaitSite> sites) {
        Slices slices = run.slices();
        int[] waits = slices.with(Role.WAIT)
                .filter(wait -> sites.has(slices.waitOf(wait).site()))
                .toArray();
        int longest = Arrays.stream(waits)
                .reduce((a, b) -> slices.duration(a) >= slices.duration(b) ? a : b)
                .orElse(Slices.NONE);
        long together = Arrays.stream(waits)
                .filter(wait -> Math.abs(slices.end(wait) - slices.end(longest)) < slices.duration(longest) / 10)
                .mapToLong(slices::duration)
                .sum();
        // One waiter alone may have been overtaken again and again, at a lock that is not fair.
        return together > 0.9 * sites.total() && together > 1.5 * slices.duration(longest);
    }

    private static Finding describe(Run run, Tally<WaitSite> sites) {
        WaitSite main = sites.ranked().get(0);
        Tally<CallStack> waiters = Places.downToTheCall(Waits.stacksOf(sites));
        Extent extent = Extent.of(run.steps(), run.stepsAt(sites::has));
        Holders holders = new Holders(run, sites::has);
        String lock = Places.withoutPackage(main.targetType());
        String evidence = Words.threads(extent.threads()) + " waited " + Units.time(sites.total()) + " for it"
                + Words.in(run, waiters) + "." + holders.sentence();
        return new Finding(
                Finding.Kind.HOT_LOCK,
                "Threads queue for a lock" + (lock.isEmpty() ? "" : " on " + lock),
                Character.toUpperCase(evidence.charAt(0)) + evidence.substring(1),
                run.places()
                        .of(waiters.total() > 0 ? waiters : holders.conduct().mainStacks()),
                advice(main, holders.conduct()),
                extent);
    }

    private static String advice(WaitSite site, Conduct holders) {
        List<Frame> inJdk = site.stack() == null ? List.of() : site.stack().belowCaller();
        return inJdk.stream()
                .flatMap(frame -> JDK_LOCKS.entrySet().stream()
                        .filter(entry ->
                                entry.getKey().matcher(frame.function()).lookingAt()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(
                        holders.mostlyBlocks()
                                ? "Do not hold the lock across that blocking call."
                                : "Do the holder's work outside the lock, or give each key or thread a lock of its own.");
    }
}
