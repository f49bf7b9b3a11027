package dev.rocprofsys.agent.mpi;

import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.SharedArrows;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the messages of one communicator without adding to them. MPI delivers those of one sender, receiver and tag in
 * order, to receives in the order of their posting. So both ends count, and the count gives the arrow's id.
 */
final class Communicator {
    static final int MAX_POSTED = 1 << 15;

    /** Finds out which message a wildcard took, if that can be known yet. */
    interface Peek {
        void at(Receive receive) throws ReflectiveOperationException;
    }

    final Name name;

    /** Null if it was made before the recording, or with another job. It then has no arrows. */
    final @Nullable Membership membership;

    private final long id;
    private final long outgoing;
    private final long incoming;
    private final Channels sent;
    private final Channels received;

    /** The receives that have no number yet, oldest first. */
    private final ArrayDeque<Receive> posted = new ArrayDeque<>();

    /** How many communicators of each membership have been made from this one. */
    private final Map<Long, Integer> children = new HashMap<>();

    private boolean countsSends;
    private boolean countsReceives;

    /** The {@code id} is the same on all members. */
    Communicator(Name name, long id, @Nullable Membership membership, MemoryBudget budget) {
        this.name = name;
        this.id = id;
        this.membership = membership;
        this.outgoing = membership == null ? 0 : SharedArrows.mix(id, membership.own());
        this.incoming = membership == null ? 0 : SharedArrows.mix(id, membership.peers());
        this.sent = new Channels(budget);
        this.received = new Channels(budget);
        this.countsSends = membership != null;
        this.countsReceives = membership != null;
    }

    /** The id of a new communicator. Making one is collective, so its members all count alike. */
    long idOfChild(Membership child) {
        long members = child.members();
        return SharedArrows.mix(SharedArrows.mix(id, members), children.merge(members, 1, Integer::sum));
    }

    /** Counts a message, and returns its arrow. */
    long send(int dest, int tag) {
        return countsSends && membership != null
                ? arrow(outgoing, membership.rank(), dest, tag, sent.add(dest, tag, 1))
                : Recorder.NO_ARROW;
    }

    /** Takes back a message that the library refused. */
    void unsend(int dest, int tag) {
        sent.add(dest, tag, -1);
    }

    void post(Receive receive) {
        if (posted.size() == MAX_POSTED) {
            loseCountOfReceives();
        }
        if (countsReceives) {
            posted.add(receive);
        }
    }

    /** Posts and pairs a receive that has its message. */
    void take(Receive receive, Peek peek) throws ReflectiveOperationException {
        if (countsReceives && posted.isEmpty()) {
            number(receive);
        } else {
            post(receive);
            pair(receive, peek);
        }
    }

    /** Forgets a receive that was cancelled. */
    void withdraw(Receive receive) {
        posted.remove(receive);
    }

    /**
     * Gives its arrow to a posted receive whose source and tag are known. It gets none while an earlier wildcard might
     * have taken a message of the same channel; it then stays posted, for the sake of the count.
     */
    void pair(Receive receive, Peek peek) throws ReflectiveOperationException {
        if (posted.peekFirst() != receive) {
            numberChannelUpTo(receive, peek);
        }
        for (Receive first = posted.peekFirst(); first != null; first = posted.peekFirst()) {
            if (first != receive && (first.request != null || first.isWild())) {
                break;
            }
            number(posted.removeFirst());
        }
    }

    /** After this no arrow ends here, since a wrong one is worse than none. */
    void loseCountOfReceives() {
        countsReceives = false;
        posted.clear();
    }

    void loseCount() {
        countsSends = false;
        loseCountOfReceives();
    }

    /** Receives that are posted may still complete, and need their counts. */
    void free() {
        sent.release();
        if (posted.isEmpty()) {
            received.release();
        }
    }

    private void numberChannelUpTo(Receive receive, Peek peek) throws ReflectiveOperationException {
        for (Iterator<Receive> all = posted.iterator(); !receive.isNumbered && all.hasNext(); ) {
            Receive earlier = all.next();
            if (earlier.isWild() && earlier.accepts(receive)) {
                peek.at(earlier);
            }
            if (earlier.accepts(receive)) {
                if (earlier.isWild()) {
                    return;
                }
                all.remove();
                number(earlier);
            }
        }
    }

    private void number(Receive receive) {
        receive.isNumbered = true;
        if (membership != null && !receive.isVoid()) {
            long number = received.add(receive.source, receive.tag, 1);
            receive.arrow = arrow(incoming, receive.source, membership.rank(), receive.tag, number);
        }
    }

    private static long arrow(long direction, int source, int dest, int tag, long number) {
        long route = SharedArrows.mix(direction, (long) source << Integer.SIZE | dest);
        return number == 0 ? Recorder.NO_ARROW : SharedArrows.of(SharedArrows.mix(route, tag), number);
    }
}
