package dev.rocprofsys.perfetto.testing;

import dev.rocprofsys.perfetto.testing.Protos.TrackEvent;
import java.util.List;
import java.util.Map;

/** A begin, end or instant that no longer depends on its sequence. An absent name or category is empty. */
record Event(
        long time,
        Track track,
        TrackEvent.Type type,
        String category,
        String name,
        Map<String, Object> args,
        List<Long> flows,
        List<Long> terminatingFlows) {}
