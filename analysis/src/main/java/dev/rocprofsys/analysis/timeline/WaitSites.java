package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Numbering;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads the arguments of waits, and numbers their sites. */
final class WaitSites {
    /** Beyond this many, the sites of one call and stack are no longer told apart by what they waited for. */
    private static final int MAX_TARGETS = 100_000;

    /** The first release wrote no kind. Its locks had these names, and its other waits those that their kinds have. */
    private static final Set<String> OLD_LOCKS =
            Set.of("ReentrantLock.lock", "ReentrantReadWriteLock.lock", "StampedLock.lock");

    /** The JDK's classes and arrays. A map's bins come and go, so there the class is all that can recur. */
    private static final Pattern GENERAL_CLASS = Pattern.compile("(?!.*ConcurrentHashMap\\$)(java\\.|\\[).*");

    private final Numbering<WaitSite> sites = new Numbering<>();
    private final Map<WaitSite, WaitSite> placed = new HashMap<>();
    private final CallStacks stacks;

    WaitSites(CallStacks stacks) {
        this.stacks = stacks;
    }

    WaitSite get(int number) {
        WaitSite site = sites.get(number);
        return site.stack() == null ? placed.getOrDefault(site, site) : site;
    }

    /**
     * Only a sample of the short waits for a lock have a stack. Once the trace is read, the others get what all the known
     * stacks of that lock have in common. A monitor with none goes by its class, unless all code may use that class.
     */
    void placeWaitsForLocks() {
        List<WaitSite> atLocks = sites.values().stream()
                .filter(site -> site.kind().isForLock() && !site.target().isEmpty())
                .toList();
        Map<String, List<Frame>> byLock = sharedFrames(atLocks, WaitSite::target);
        Map<String, List<Frame>> byClass = sharedFrames(atLocks, WaitSite::targetType);
        byClass.keySet().removeIf(GENERAL_CLASS.asMatchPredicate());
        atLocks.stream().filter(site -> site.stack() == null).forEach(site -> {
            List<Frame> frames = byLock.getOrDefault(site.target(), byClass.getOrDefault(site.targetType(), List.of()));
            CallStack stack = frames.isEmpty() ? null : stacks.get(stacks.numberOf(frames));
            if (stack != null && !stack.ownFrames().isEmpty()) {
                placed.put(site, new WaitSite(site.kind(), site.call(), site.target(), stack, site.pinned()));
            }
        });
    }

    private static Map<String, List<Frame>> sharedFrames(List<WaitSite> all, Function<WaitSite, String> key) {
        Map<String, List<Frame>> shared = new HashMap<>();
        for (WaitSite site : all) {
            if (site.stack() != null) {
                shared.merge(key.apply(site), site.stack().frames(), WaitSites::innermostOfBoth);
            }
        }
        return shared;
    }

    /** Compiled and interpreted code give different lines for one {@code synchronized}, so only methods are compared. */
    private static List<Frame> innermostOfBoth(List<Frame> first, List<Frame> other) {
        int from = first.size();
        for (int at = other.size();
                from > 0
                        && at > 0
                        && first.get(from - 1)
                                .function()
                                .equals(other.get(at - 1).function());
                at--) {
            from--;
        }
        return first.subList(from, first.size());
    }

    int numberOf(TrackEvent event, String call) {
        WaitKind kind = WaitKind.labelled(event.text(Keys.KIND));
        return numberOf(new WaitSite(
                kind != null ? kind : kindNamed(call, event.category()),
                call,
                targetOf(event),
                stacks.parse(event.text(Keys.STACK)),
                event.isSet(Keys.PINNED)));
    }

    /** The site with what only the end of its wait tells. */
    int completed(int number, TrackEvent end) {
        WaitSite site = get(number);
        return numberOf(new WaitSite(
                site.kind(),
                site.call(),
                site.target().isEmpty() ? targetOf(end) : site.target(),
                site.stack() == null ? stacks.parse(end.text(Keys.STACK)) : site.stack(),
                site.pinned() || end.isSet(Keys.PINNED)));
    }

    int numberOf(WaitSite site) {
        return sites.numberOf(
                sites.size() < MAX_TARGETS || sites.has(site)
                        ? site
                        : new WaitSite(site.kind(), site.call(), "", site.stack(), site.pinned()));
    }

    private static String targetOf(TrackEvent event) {
        String address = event.text(Keys.ADDRESS);
        if (address.isEmpty()) {
            return event.text(Keys.LOCK).isEmpty() ? event.text(Keys.PATH) : event.text(Keys.LOCK);
        }
        return event.number(Keys.PORT) == 0 ? address : address + ":" + event.number(Keys.PORT);
    }

    private static WaitKind kindNamed(String name, String category) {
        for (WaitKind kind : WaitKind.values()) {
            if (kind.sliceName().equals(name)) {
                return kind;
            }
        }
        return OLD_LOCKS.contains(name)
                ? WaitKind.LOCK
                : category.equals(Categories.OMPT) ? WaitKind.BARRIER : WaitKind.PARK;
    }
}
