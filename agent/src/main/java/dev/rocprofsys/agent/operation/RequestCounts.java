package dev.rocprofsys.agent.operation;

import dev.rocprofsys.core.output.Facts;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.Source;
import java.util.Map;
import java.util.TreeMap;

/** Keeps the counts of all requests in the trace, where they outlast a kill and the ring's oldest part. */
final class RequestCounts implements Source {
    private static final long INTERVAL_NANOS = 350_000_000;
    /** The counts are written whole, so many endpoints are written less often. This holds them to 100 KB a second. */
    private static final long NANOS_PER_CHARACTER = 10_000;

    private final Recording recording;
    private final Exchanges exchanges;
    private final Endpoints endpoints;
    private long due = System.nanoTime();

    RequestCounts(Recording recording, Exchanges exchanges, Endpoints endpoints) {
        this.exchanges = exchanges;
        this.recording = recording;
        this.endpoints = endpoints;
    }

    @Override
    public void poll() {
        if (System.nanoTime() - due >= 0) {
            due = System.nanoTime() + Math.max(INTERVAL_NANOS, describe() * NANOS_PER_CHARACTER);
        }
    }

    @Override
    public void stop() {
        describe();
    }

    /** Returns roughly how many characters the counts take. */
    private long describe() {
        recording.describe(Facts.REQUESTS_BEGUN, exchanges.begun());
        Map<String, Object> byName = new TreeMap<>();
        for (Endpoint endpoint : endpoints.all()) {
            byName.put(endpoint.name.text(), endpoint.describe());
        }
        if (!byName.isEmpty()) {
            recording.describe(Facts.REQUESTS, byName);
        }
        return byName.toString().length();
    }
}
