package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Numbering;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.util.Set;

/** Reads the arguments of waits, and numbers their sites. */
final class WaitSites {
    /** Beyond this many, the sites of one call and stack are no longer told apart by what they waited for. */
    private static final int MAX_TARGETS = 100_000;

    /** The first release wrote no kind. Its locks had these names, and its other waits those that their kinds have. */
    private static final Set<String> OLD_LOCKS =
            Set.of("ReentrantLock.lock", "ReentrantReadWriteLock.lock", "StampedLock.lock");

    private final Numbering<WaitSite> sites = new Numbering<>();
    private final CallStacks stacks;

    WaitSites(CallStacks stacks) {
        this.stacks = stacks;
    }

    WaitSite get(int number) {
        return sites.get(number);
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
