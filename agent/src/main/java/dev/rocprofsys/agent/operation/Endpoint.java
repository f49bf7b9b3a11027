package dev.rocprofsys.agent.operation;

import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.LatencyBuckets;
import dev.rocprofsys.core.event.Name;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/** The requests of one name: how many there were, and how long they took. */
final class Endpoint {
    private static final int FIRST_SERVER_ERROR = 500;

    final Name name;

    private final AtomicLongArray latencies = new AtomicLongArray(LatencyBuckets.COUNT);
    private final AtomicLong errors = new AtomicLong();
    // Threads race for these two, which only give the rate.
    private volatile long firstArrival;
    private volatile long lastEnd;

    Endpoint(Name name) {
        this.name = name;
    }

    void count(long arrival, long end, int status) {
        if (firstArrival == 0 || arrival - firstArrival < 0) {
            firstArrival = arrival;
        }
        lastEnd = end;
        if (status >= FIRST_SERVER_ERROR) {
            errors.incrementAndGet();
        }
        latencies.incrementAndGet(LatencyBuckets.of(end - arrival));
    }

    /** The histogram is the first bucket that is in use, and the counts from there to the last. */
    Map<String, Object> describe() {
        int first = 0;
        int limit = LatencyBuckets.COUNT;
        while (limit > 0 && latencies.get(limit - 1) == 0) {
            limit--;
        }
        while (first < limit && latencies.get(first) == 0) {
            first++;
        }
        StringBuilder counts = new StringBuilder();
        for (int bucket = first; bucket < limit; bucket++) {
            counts.append(bucket == first ? "" : " ").append(latencies.get(bucket));
        }
        Map<String, Object> facts = new TreeMap<>();
        facts.put(Keys.ERRORS, errors.get());
        facts.put(Keys.SPAN, lastEnd - firstArrival);
        facts.put(Keys.FIRST_BUCKET, first);
        facts.put(Keys.BUCKETS, counts.toString());
        return facts;
    }
}
