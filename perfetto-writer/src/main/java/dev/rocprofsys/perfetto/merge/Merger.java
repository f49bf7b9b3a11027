package dev.rocprofsys.perfetto.merge;

import dev.rocprofsys.perfetto.ProtoWriter;
import dev.rocprofsys.perfetto.clock.Correction;
import dev.rocprofsys.perfetto.packet.Fields;
import dev.rocprofsys.perfetto.packet.Fields.Descriptor;
import dev.rocprofsys.perfetto.packet.Fields.Packet;
import dev.rocprofsys.perfetto.packet.PacketReader;
import dev.rocprofsys.perfetto.read.TraceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** Writes traces one after another into one file, since Perfetto connects flows only within a file. */
public final class Merger {
    /**
     * What a merge wrote.
     *
     * @param cut the inputs whose end was not a whole packet, and was left out
     */
    public record Result(Path file, List<Path> cut) {}

    private Merger() {}

    /**
     * Merges the traces of one host, in one pass and constant memory. A file that is given twice counts once, and no
     * existing file is replaced. {@link ClusterMerge} is for traces of many hosts.
     *
     * @param progress is told the size of each block of input that has been copied
     * @throws IOException if a file cannot be read or written, or an input is not a trace; there is then no output
     */
    public static Result merge(List<Input> inputs, Path output, LongConsumer progress) throws IOException {
        return copy(distinctStarts(inputs), trace -> Correction.NONE, false, output, progress);
    }

    static List<TraceStart> distinctStarts(List<Input> inputs) throws IOException {
        Set<Object> seen = new HashSet<>();
        List<TraceStart> starts = new ArrayList<>();
        for (Input input : inputs) {
            BasicFileAttributes file = Files.readAttributes(input.file(), BasicFileAttributes.class);
            if (!file.isRegularFile()) {
                throw new IOException(input.file() + " is not a regular file");
            }
            if (seen.add(file.fileKey() != null ? file.fileKey() : input.file().toRealPath())) {
                starts.add(TraceStart.of(input));
            }
        }
        return starts;
    }

    static Result copy(
            List<TraceStart> traces,
            Function<TraceStart, Correction> clocks,
            boolean endCutSlices,
            Path output,
            LongConsumer progress)
            throws IOException {
        Renumbering ids = new Renumbering(traces.stream().map(TraceStart::input).toList());
        ProtoWriter out = new ProtoWriter();
        List<Path> cut = new ArrayList<>();
        try (MergedFile merged = new MergedFile(output)) {
            orderProcesses(merged);
            for (int i = 0; i < traces.size(); i++) {
                TraceStart trace = traces.get(i);
                ids.moveTo(i, trace.length());
                PacketCopier copier = new PacketCopier(
                        out, merged, ids, clocks.apply(trace), trace.bootTime().orElse(0));
                boolean isCut = !PacketReader.read(trace.file(), trace.length(), copier, progress);
                copier.flush();
                if (isCut) {
                    cut.add(trace.file());
                }
                // A kill usually falls between two writes, and leaves only whole packets.
                if (endCutSlices
                        && (isCut || copier.leftSlicesOpen())
                        && trace.bootTime().isPresent()) {
                    endOpenSlices(trace, ids, clocks.apply(trace), merged, progress);
                }
            }
            return new Result(merged.publish(), List.copyOf(cut));
        }
    }

    private static void endOpenSlices(
            TraceStart trace, Renumbering ids, Correction correction, MergedFile merged, LongConsumer progress)
            throws IOException {
        CutSlices open = new CutSlices();
        PacketReader.read(trace.file(), trace.length(), new TraceReader(open), bytes -> progress.accept(0));
        ProtoWriter out = new ProtoWriter();
        open.writeEnds(out, ids, correction);
        merged.append(out, false);
    }

    /** Without this packet, the viewer lists processes by how busy they are. It also marks the file as a merge. */
    private static void orderProcesses(MergedFile merged) throws IOException {
        ProtoWriter out = new ProtoWriter();
        int packet = out.open(Fields.TRACE_PACKET);
        out.varint(Packet.SEQUENCE_ID, Renumbering.OWN_SEQUENCE);
        int descriptor = out.open(Packet.TRACK_DESCRIPTOR);
        out.varint(Descriptor.UUID, 0);
        out.varint(Descriptor.PROCESS_ORDERING, Descriptor.EXPLICIT_ORDER);
        out.varint(Descriptor.THREAD_ORDERING, Descriptor.EXPLICIT_ORDER);
        out.close(descriptor);
        out.close(packet);
        merged.append(out, false);
    }
}
