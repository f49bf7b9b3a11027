package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.overhead.Applications;
import dev.rocprofsys.benchmarks.overhead.Comparison;
import dev.rocprofsys.benchmarks.overhead.Estimate;
import dev.rocprofsys.benchmarks.overhead.Profiler;
import dev.rocprofsys.benchmarks.overhead.Server;
import dev.rocprofsys.benchmarks.overhead.Server.Turn;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One Tomcat under each profiler. Once warm, they take turns of a second under {@code wrk}. */
final class ServerThroughput implements Measurement {
    private static final int WARM_UP_SECONDS = Integer.getInteger("warmup", 20);

    private final Map<Profiler, Server> servers = new EnumMap<>(Profiler.class);

    @Override
    public String name() {
        return "tomcat";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        if (!Applications.areBuilt(lab)) {
            return List.of(Applications.NOT_BUILT);
        }
        try {
            for (Profiler profiler : Profiler.values()) {
                servers.put(profiler, new Server(lab, profiler));
                under(profiler).load(WARM_UP_SECONDS);
            }
            return compare();
        } finally {
            servers.values().forEach(Server::close);
        }
    }

    private List<Row> compare() throws Exception {
        Comparison<Turn> turns =
                Comparison.inRounds(30, profiler -> under(profiler).load(1));
        List<Row> rows = new ArrayList<>(turns.ratios("Throughput", "requests/s", Turn::requestsPerSecond));
        Estimate kept = turns.agentOver(Profiler.NONE, Turn::requestsPerSecond);
        int agent = List.of(Profiler.values()).indexOf(Profiler.AGENT);
        rows.set(agent, rows.get(agent).withTarget("at least 0.97 x", kept.mean() >= 0.97));
        rows.add(turns.agentOver(Profiler.JFR, Turn::requestsPerSecond)
                .asRatioIn(Row.of("Throughput: rocprof-sys", ""), "JFR"));
        rows.addAll(turns.ratios("CPU for a request", "us", Turn::cpuMicrosPerRequest));
        rows.addAll(Comparison.once(profiler -> under(profiler).finish()).addedMemory(Double::doubleValue));
        return rows;
    }

    private Server under(Profiler profiler) {
        return Objects.requireNonNull(servers.get(profiler));
    }
}
