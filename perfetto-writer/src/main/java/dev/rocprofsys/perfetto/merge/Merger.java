package dev.rocprofsys.perfetto.merge;

import dev.rocprofsys.perfetto.ProtoWriter;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** Writes traces one after another into one file, since Perfetto connects flows only within a file. */
public final class Merger {
    /**
     * What a merge wrote.
     *
     * @param cut the inputs whose end was not a whole packet, and was left out
     */
    public record Result(Path file, List<Path> cut) {}

    private final ProtoWriter out = new ProtoWriter();
    private final Draft draft;
    private final Renumbering ids;
    private final LongConsumer progress;

    private Merger(Draft draft, Renumbering ids, LongConsumer progress) {
        this.draft = draft;
        this.ids = ids;
        this.progress = progress;
    }

    /**
     * Merges in constant memory. A file that is given twice counts once, and no existing file is replaced.
     *
     * @param progress is told the size of each block of input that has been copied
     * @throws IOException if a file cannot be read or written, or an input is not a trace; there is then no output
     */
    public static Result merge(List<Input> inputs, Path output, LongConsumer progress) throws IOException {
        List<Input> distinct = distinct(inputs);
        List<Path> cut = new ArrayList<>();
        try (Draft draft = new Draft(output)) {
            Renumbering ids = new Renumbering(distinct);
            Merger merger = new Merger(draft, ids, progress);
            for (int i = 0; i < distinct.size(); i++) {
                ids.moveTo(i);
                Path file = distinct.get(i).file();
                if (!merger.copy(file)) {
                    cut.add(file);
                }
            }
            return new Result(draft.publish(), List.copyOf(cut));
        }
    }

    private static List<Input> distinct(List<Input> inputs) throws IOException {
        Map<Path, Input> byFile = new LinkedHashMap<>();
        for (Input input : inputs) {
            byFile.putIfAbsent(input.file().toRealPath(), input);
        }
        return List.copyOf(byFile.values());
    }

    /** Copies the whole packets that the file has now, and tells whether that is all of it. */
    private boolean copy(Path file) throws IOException {
        long length = Files.size(file);
        long copied = 0;
        boolean damaged = false;
        try (InputStream in = new FileInputStream(file.toFile())) {
            PacketBlocks blocks = new PacketBlocks(in, length);
            while (!damaged && blocks.next()) {
                int count = PacketCopier.copy(blocks.bytes(), blocks.size(), out, ids);
                draft.append(out.bytes(), out.size());
                out.truncate(0);
                progress.accept(count);
                copied += count;
                damaged = count < blocks.size();
            }
            if (copied == 0 && (damaged || blocks.isMalformed())) {
                throw new IOException(file + " is not a Perfetto trace");
            }
        }
        return copied == length;
    }
}
