package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.perfetto.read.TrackEvent;

/**
 * What a slice of the role {@link Role#WAIT} says of itself.
 *
 * @param unfinished whether it was still going on when the recording stopped
 * @param ownerTid the thread that held the lock or ran the awaited task, or 0
 */
public record Wait(WaitSite site, boolean timedOut, boolean unfinished, int ownerTid) {
    // All but the site itself fit the slice's number: the owner in its upper half, and below it flags and the site's
    // number.
    static final long TIMED_OUT = 1 << 30;
    static final long UNFINISHED = 1 << 29;
    static final long SITE = UNFINISHED - 1;

    static Wait unpack(long number, WaitSites sites) {
        return new Wait(
                sites.get((int) (number & SITE)),
                (number & TIMED_OUT) != 0,
                (number & UNFINISHED) != 0,
                Longs.high(number));
    }

    /** Adds what the begin or the end of a wait tells to the number so far. */
    static long pack(long known, int site, TrackEvent event) {
        int owner = (int) event.number(Keys.OWNER_TID);
        return Longs.pair(owner != 0 ? owner : Longs.high(known), site)
                | (known & (TIMED_OUT | UNFINISHED))
                | (event.isSet(Keys.TIMED_OUT) ? TIMED_OUT : 0)
                | (event.isSet(Keys.UNFINISHED) ? UNFINISHED : 0);
    }
}
