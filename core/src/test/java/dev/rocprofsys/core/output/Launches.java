package dev.rocprofsys.core.output;

import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** A launch to name files for. */
final class Launches {
    /** A Wednesday. */
    static final long MILLIS = Instant.parse("2025-03-05T17:07:09Z").toEpochMilli();

    private Launches() {}

    static Program program(String rank, Map<String, String> environment, String... arguments) {
        List<String> command =
                Stream.concat(Stream.of("/opt/app.jar"), Stream.of(arguments)).toList();
        return new Program("app", command, List.of(), 4242, rank, MILLIS, environment);
    }

    static Configuration configuration(String agentArguments) {
        return new Configuration(Assignment.collect(Map.of(), new Properties(), agentArguments));
    }
}
