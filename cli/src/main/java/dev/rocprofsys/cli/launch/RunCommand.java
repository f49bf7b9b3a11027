package dev.rocprofsys.cli.launch;

import dev.rocprofsys.core.settings.Assignment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code run} and {@code sample}. Sampling is on by default, so they differ only where a setting turns it off. */
public final class RunCommand extends LaunchCommand {
    private final List<Assignment> implied;

    private RunCommand(String name, String description, List<Assignment> implied) {
        super(name, description);
        this.implied = implied;
        TraceFlags.addTo(flags);
        TraceFlags.addSwitchesTo(flags);
    }

    public static RunCommand run() {
        return new RunCommand("run", "Traces every JVM that a command starts, and merges the traces.", List.of());
    }

    public static RunCommand sample() {
        return new RunCommand(
                "sample",
                "As run, with stack sampling on whatever the settings say.",
                List.of(new Assignment("USE_SAMPLING", "on", "the launcher")));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        UserCommand command = command();
        List<Assignment> given = new ArrayList<>(implied);
        given.addAll(flags.assignments());
        return launch(command, configure(List.of(), given));
    }
}
