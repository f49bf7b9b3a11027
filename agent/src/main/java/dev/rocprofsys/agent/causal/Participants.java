package dev.rocprofsys.agent.causal;

import dev.rocprofsys.causal.delay.Account;
import dev.rocprofsys.causal.delay.VirtualClock;
import dev.rocprofsys.core.AgentThread;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.misc.InnocuousThread;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** The threads that take part, by id. The JVM's own do not: carriers, timers, pollers and cleaners must never pause. */
final class Participants {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** On JDK 17 a subclass can override {@code getId}. */
    private static final long ID = UNSAFE.objectFieldOffset(Thread.class, "tid");

    private static final @Nullable Class<?> CARRIER = ofJdk("jdk.internal.misc.CarrierThread");
    private static final @Nullable Class<?> TIMER = ofJdk("java.util.concurrent.DelayScheduler");
    private static final @Nullable Class<?> VIRTUAL = ofJdk("java.lang.VirtualThread");

    private static final int RECENT = 4096;
    private static final int MAX_VISITED = 1000;

    private final VirtualClock clock;
    private final Map<Long, Participant> all = new ConcurrentHashMap<>();

    /** In front of the map, which would box. Any entry may be stale or missing. */
    private final @Nullable Participant[] recent = new Participant[RECENT];

    private Iterator<Participant> rotation = Collections.emptyIterator();

    Participants(VirtualClock clock) {
        this.clock = clock;
    }

    @Nullable
    Participant current() {
        Thread thread = Thread.currentThread();
        Participant cached = recent[slot(idOf(thread))];
        return cached != null && cached.thread == thread ? cached : lookUp(thread);
    }

    @Nullable
    Participant find(Thread thread) {
        return all.get(idOf(thread));
    }

    /** For a thread that is about to start, with its parent's balance. */
    void addChild(Participant parent, Thread thread) {
        if (isNew(thread) && takesPart(thread)) {
            Participant child = new Participant(thread, idOf(thread), isVirtual(thread), parent.account.newChild());
            if (isVirtual(thread)) {
                child.account.beginWait();
                parent.account.wake(child.account);
            }
            all.putIfAbsent(child.id, child);
        }
    }

    void remove(Participant participant) {
        all.remove(participant.id);
        recent[slot(participant.id)] = null;
    }

    /** The next few threads in turn that wait for no other. Sleeping and I/O count as work. For one caller only. */
    List<Thread> nextAtWork(int most) {
        List<Thread> working = new ArrayList<>();
        for (int left = Math.min(all.size(), MAX_VISITED); left > 0 && working.size() < most; left--) {
            rotation = rotation.hasNext() ? rotation : all.values().iterator();
            if (rotation.hasNext()) {
                Participant next = rotation.next();
                if (!next.account.isWaiting() && next.thread.getState() != Thread.State.BLOCKED) {
                    working.add(next.thread);
                }
            }
        }
        return working;
    }

    private @Nullable Participant lookUp(Thread thread) {
        // First, since a carrier must not even wait for the map: a virtual thread may be next in line for its lock.
        if (servesTheJdk(thread)) {
            return null;
        }
        long id = idOf(thread);
        // Before asking for its group, which on JDK 17 a thread has left by the time that it ends.
        Participant participant = all.get(id);
        if (participant == null) {
            if (!takesPart(thread)) {
                return null;
            }
            participant = new Participant(thread, id, isVirtual(thread), new Account(clock));
            all.put(id, participant);
        }
        recent[slot(id)] = participant;
        return participant;
    }

    private static boolean takesPart(Thread thread) {
        ThreadGroup group = servesTheJdk(thread) ? null : thread.getThreadGroup();
        return group != null && group != AgentThread.GROUP && !"system".equals(group.getName());
    }

    private static boolean servesTheJdk(Thread thread) {
        Class<?> type = thread.getClass();
        return type == CARRIER || type == TIMER || type == InnocuousThread.class;
    }

    private static boolean isNew(Thread thread) {
        return !thread.isAlive() && thread.getThreadGroup() != null;
    }

    private static boolean isVirtual(Thread thread) {
        return thread.getClass() == VIRTUAL;
    }

    private static long idOf(Thread thread) {
        return UNSAFE.getLong(thread, ID);
    }

    private static int slot(long id) {
        return (int) id & (RECENT - 1);
    }

    private static @Nullable Class<?> ofJdk(String name) {
        return Class.forName(Object.class.getModule(), name);
    }
}
