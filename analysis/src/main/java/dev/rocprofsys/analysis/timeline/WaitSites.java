package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Numbering;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads the arguments of waits, and numbers their sites. */
final class WaitSites {
    /** Beyond this many, the sites of one call and stack are no longer told apart by what they waited for. */
    private static final int MAX_TARGETS = 100_000;

    /** The first release wrote no kind. Its locks had these names, and its other waits those that their kinds have. */
    private static final Set<String> OLD_LOCKS =
            Set.of("ReentrantLock.lock", "ReentrantReadWriteLock.lock", "StampedLock.lock");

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
     * Only a sample of the short waits for a lock have a stack. Once the trace is read, the others get that of the same
     * lock, or else of its class, provided that all the known ones are in one method.
     */
    void placeWaitsForLocks() {
        List<WaitSite> atLocks = sites.values().stream()
                .filter(site -> site.kind().isForLock() && !site.target().isEmpty())
                .toList();
        Map<String, Optional<CallStack>> byLock = onlyPlaces(atLocks, WaitSite::target);
        Map<String, Optional<CallStack>> byClass = onlyPlaces(atLocks, WaitSite::targetType);
        atLocks.stream().filter(site -> site.stack() == null).forEach(site -> {
            // Unrelated code may lock on objects of so general a class.
            boolean classTells = !site.targetType().startsWith("java.lang.") && site.kind() == WaitKind.MONITOR;
            Optional<CallStack> ofClass =
                    classTells ? byClass.getOrDefault(site.targetType(), Optional.empty()) : Optional.empty();
            byLock.getOrDefault(site.target(), ofClass)
                    .ifPresent(stack -> placed.put(
                            site, new WaitSite(site.kind(), site.call(), site.target(), stack, site.pinned())));
        });
    }

    /** For each key that has stacks, the first of them, or nothing if they differ in the method that waits. */
    private static Map<String, Optional<CallStack>> onlyPlaces(List<WaitSite> all, Function<WaitSite, String> key) {
        return all.stream()
                .filter(site -> site.stack() != null)
                .collect(Collectors.toMap(
                        key,
                        site -> Optional.ofNullable(site.stack()),
                        (first, other) -> first.filter(stack -> other.orElseThrow()
                                .caller()
                                .function()
                                .equals(stack.caller().function()))));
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
