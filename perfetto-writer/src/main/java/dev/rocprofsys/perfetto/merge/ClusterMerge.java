package dev.rocprofsys.perfetto.merge;

import dev.rocprofsys.perfetto.clock.Alignment;
import dev.rocprofsys.perfetto.clock.ArrowLog;
import dev.rocprofsys.perfetto.clock.Correction;
import dev.rocprofsys.perfetto.clock.TimeSpan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Merges the traces of many hosts. It reads each twice: for the arrows that relate the clocks, and to copy it. */
public final class ClusterMerge {
    /** The traces that share a clock, by the names of their processes, and what was done to it. */
    public record Host(List<String> processes, Correction correction) {}

    /**
     * What a merge did.
     *
     * @param arrows those between traces
     * @param backward those of them that no correction could turn forward
     */
    public record Outcome(Merger.Result written, List<Host> hosts, long arrows, long backward) {}

    private static final Pattern RANK = Pattern.compile(" rank (\\d{1,9})$");

    private final List<TraceStart> traces = new ArrayList<>();
    private final Map<Path, String> remarks = new HashMap<>();

    /**
     * Finds the traces, and reads the start of each.
     *
     * @throws IOException if there is none, or a file is not a trace
     */
    public ClusterMerge(List<Path> filesAndFolders) throws IOException {
        List<Input> named = new ArrayList<>();
        List<Input> found = new ArrayList<>();
        for (Path path : filesAndFolders) {
            if (Files.isDirectory(path)) {
                found.addAll(tracesIn(path));
            } else {
                named.add(new Input(path));
            }
        }
        Set<Input> wanted = new HashSet<>(named);
        named.addAll(found);
        for (TraceStart trace : Merger.distinctStarts(named)) {
            admit(trace, wanted.contains(trace.input()));
        }
        if (traces.isEmpty()) {
            throw new IOException("Nothing to merge: "
                    + String.join("; ", remarks().stream().limit(3).toList()));
        }
        // Other tools' traces come last, since a viewer takes the first clock snapshot's word for the trace's clock.
        traces.sort(Comparator.comparing((TraceStart trace) -> trace.bootTime().isEmpty())
                .thenComparingInt(ClusterMerge::rankOf)
                .thenComparingLong(TraceStart::startTime));
    }

    public int count() {
        return traces.size();
    }

    public long bytes() {
        return traces.stream().mapToLong(TraceStart::length).sum();
    }

    /** A sentence for each file that is not simply merged. */
    public List<String> remarks() {
        return remarks.keySet().stream()
                .sorted()
                .map(file -> file + " " + remarks.get(file))
                .toList();
    }

    /** Writes the output as {@link Merger#merge} does. The progress adds up to about twice {@link #bytes}. */
    public Outcome writeTo(Path output, LongConsumer progress) throws IOException {
        List<TraceStart> ours =
                traces.stream().filter(trace -> trace.bootTime().isPresent()).toList();
        Path folder = Objects.requireNonNull(output.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Alignment alignment = align(ours, folder, progress);
        Map<TraceStart, Correction> corrections = new HashMap<>();
        List<Host> hosts = new ArrayList<>();
        for (Alignment.Host host : alignment.hosts()) {
            List<TraceStart> members = host.traces().stream().map(ours::get).toList();
            members.forEach(trace -> corrections.put(trace, host.correction()));
            hosts.add(new Host(members.stream().map(TraceStart::process).toList(), host.correction()));
        }
        Merger.Result written =
                Merger.copy(traces, trace -> corrections.getOrDefault(trace, Correction.NONE), true, output, progress);
        return new Outcome(written, hosts, alignment.arrows(), alignment.backward());
    }

    private Alignment align(List<TraceStart> ours, Path folder, LongConsumer progress) throws IOException {
        try (ArrowLog arrows = new ArrowLog(folder, bytes())) {
            LongConsumer oneAtATime = bytes -> {
                synchronized (this) {
                    progress.accept(bytes);
                }
            };
            List<TimeSpan> spans = IntStream.range(0, ours.size())
                    .parallel()
                    .mapToObj(trace -> ArrowSurvey.of(ours.get(trace), trace, arrows, oneAtATime))
                    .toList();
            return Alignment.of(spans, arrows);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private void admit(TraceStart trace, boolean named) {
        if (trace.merged() && !named) {
            remarks.put(trace.file(), "is left out, since it is itself a merge; name it to include it");
        } else if (trace.length() == 0) {
            remarks.put(trace.file(), "is empty");
        } else {
            traces.add(trace);
            if (trace.bootTime().isEmpty() && !trace.process().isEmpty()) {
                remarks.put(
                        trace.file(),
                        "does not relate its clock to the wall's as the agent does, so it keeps its times");
            }
        }
    }

    private static List<Input> tracesIn(Path folder) throws IOException {
        // Files.walk does not enter a link to a folder, unless the path ends in "/.".
        try (Stream<Path> files = Files.walk(Files.isSymbolicLink(folder) ? folder.resolve(".") : folder)) {
            List<Input> found = files.filter(ClusterMerge::isNamedAsATrace)
                    .filter(Files::isRegularFile)
                    .sorted()
                    .map(Input::new)
                    .toList();
            if (found.isEmpty()) {
                throw new IOException(folder + " holds no .proto or .pftrace file");
            }
            return found;
        }
    }

    private static boolean isNamedAsATrace(Path file) {
        String name = String.valueOf(file.getFileName());
        String plain = name.replaceFirst("\\.gz$", "");
        boolean isCopy = !plain.equals(name) && Files.exists(file.resolveSibling(plain));
        return !name.startsWith(".") && !isCopy && (plain.endsWith(".proto") || plain.endsWith(".pftrace"));
    }

    private static int rankOf(TraceStart trace) {
        Matcher rank = RANK.matcher(trace.process());
        return rank.find() ? Integer.parseInt(rank.group(1)) : Integer.MAX_VALUE;
    }
}
