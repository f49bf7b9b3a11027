package dev.rocprofsys.core.children;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A hidden file beside the root's trace, to which each descendant adds a line as it starts. The folder alone would not
 * do, since other runs write there too.
 */
public record Roster(Path file) {
    /** A descendant's trace, and the arrow that ends on its program. */
    public record Child(Path trace, long arrow) {}

    public static Roster beside(Path trace) {
        String name = ".children-" + Long.toHexString(new SplittableRandom().nextLong());
        return new Roster(trace.resolveSibling(name));
    }

    public void create() throws IOException {
        Files.createFile(file);
    }

    public void enrol(Path trace, long arrow) throws IOException {
        String line = arrow + " " + URLEncoder.encode(trace.getFileName().toString(), UTF_8) + "\n";
        try {
            // One appending write, so that the lines of JVMs that start together do not mix.
            Files.writeString(file, line, StandardOpenOption.APPEND);
        } catch (NoSuchFileException rootHasEnded) {
            // No merge will come, and this trace is whole without one.
        }
    }

    /** Returns the descendants' traces, and admits no more. */
    public List<Child> close() throws IOException {
        String text = Files.readString(file);
        Files.delete(file);
        List<Child> traces = new ArrayList<>();
        for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
            int blank = line.indexOf(' ');
            Path trace = file.resolveSibling(URLDecoder.decode(line.substring(blank + 1), UTF_8));
            if (Files.exists(trace)) {
                traces.add(new Child(trace, Long.parseLong(line.substring(0, blank))));
            }
        }
        return traces;
    }
}
