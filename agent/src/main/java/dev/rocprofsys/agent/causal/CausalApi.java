package dev.rocprofsys.agent.causal;

import dev.rocprofsys.agent.api.ApiListener;
import dev.rocprofsys.agent.bridge.CausalHook;
import dev.rocprofsys.causal.progress.Points;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The API in a causal run: progress is a throughput point, a region a latency point, and the rest does nothing. */
final class CausalApi extends ApiListener {
    private final Participants participants;
    private final Points points;

    CausalApi(Participants participants, Points points) {
        this.participants = participants;
        this.points = points;
    }

    @Override
    protected long begin(@Nullable String category, String name) {
        try (Participant self = participants.enter()) {
            return self == null ? Points.NO_REGION : points.begin(self.account, name);
        }
    }

    @Override
    protected void end(long token) {
        try (Participant self = participants.enter()) {
            if (self != null) {
                points.end(self.account, token);
            }
        }
    }

    @Override
    protected void push(String name) {
        try (Participant self = participants.enter()) {
            if (self != null) {
                self.pushedRegions(points).push(name, points.begin(self.account, name));
            }
        }
    }

    @Override
    protected void pop(String name) {
        try (Participant self = participants.enter()) {
            if (self != null) {
                self.pushedRegions(points).pop(name);
            }
        }
    }

    @Override
    protected void progress(String name, @Nullable Map<String, ?> annotations) {
        CausalHook.progress(name);
    }

    @Override
    protected void failed(Throwable fault) {
        participants.stopAfter(fault);
    }
}
