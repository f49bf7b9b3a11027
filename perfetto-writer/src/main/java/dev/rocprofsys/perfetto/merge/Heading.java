package dev.rocprofsys.perfetto.merge;

import static dev.rocprofsys.perfetto.merge.Cursor.NESTED;

import dev.rocprofsys.perfetto.Fields.Clock;
import dev.rocprofsys.perfetto.Fields.Descriptor;
import dev.rocprofsys.perfetto.Fields.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;

/**
 * What the first packets of a trace say about it.
 *
 * @param length the file's, taken once, so that all passes over a growing file end at the same place
 * @param process the name of its first process, or empty
 * @param startTime the wall time at which it opens, or 0
 * @param bootTime the wall time at which its clock read 0, unless it is another tool's trace
 * @param merged whether a merge wrote it
 */
record Heading(Input input, long length, String process, long startTime, OptionalLong bootTime, boolean merged) {
    private static final int MAX_PACKETS = 64;

    /** @throws IOException if the file is not a trace */
    static Heading of(Input input) throws IOException {
        Path file = input.file();
        long length = Files.size(file);
        Reader reader = new Reader();
        reader.read(file, length, bytes -> {});
        if (!reader.hasSequence && !(reader.packets == 0 && isCutInFirstPacket(file))) {
            throw new IOException(file + " is not a Perfetto trace");
        }
        return new Heading(input, length, reader.process, reader.wall, reader.bootTime, reader.merged);
    }

    Path file() {
        return input.file();
    }

    /** Our first packet has a length of one byte, and opens with its sequence id. */
    private static boolean isCutInFirstPacket(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] start = in.readNBytes(0x81);
            return start.length == 0
                    || (start[0] == Pass.PACKET
                            && (start.length < 3 || (start[2] == Pass.SEQUENCE_ID && start.length < start[1] + 2)));
        }
    }

    private static final class Reader extends Pass {
        boolean hasSequence;
        boolean merged;
        String process = "";
        long wall;
        OptionalLong bootTime = OptionalLong.empty();
        private int packets;

        @Override
        void visit(Cursor in) {
            hasSequence |= sequence.id != 0;
            if (payload == SNAPSHOT && bootTime.isEmpty()) {
                readClocks(in, in.enter());
            } else if (payload == DESCRIPTOR) {
                readDescriptor(in, in.enter());
            }
            if (++packets == MAX_PACKETS) {
                stop();
            }
        }

        private void readClocks(Cursor in, int snapshotEnd) {
            if (in.peek(Snapshot.PRIMARY_CLOCK, snapshotEnd) != Clock.MONOTONIC) {
                return;
            }
            long monotonic = 0;
            while (in.find(SNAPSHOT_CLOCK, snapshotEnd)) {
                int clockEnd = in.enter();
                long id = in.peek(Clock.ID, clockEnd);
                wall = id == Clock.REALTIME ? in.peek(Clock.TIMESTAMP, clockEnd) : wall;
                monotonic = id == Clock.MONOTONIC ? in.peek(Clock.TIMESTAMP, clockEnd) : monotonic;
                in.at = clockEnd;
            }
            bootTime = wall == 0 ? OptionalLong.empty() : OptionalLong.of(wall - monotonic);
        }

        private void readDescriptor(Cursor in, int descriptorEnd) {
            merged |= packets == 0 && in.peek(Descriptor.PROCESS_ORDERING, descriptorEnd) != 0;
            if (in.find(Descriptor.PROCESS << 3 | NESTED, descriptorEnd)) {
                if (in.find(Descriptor.PROCESS_NAME << 3 | NESTED, in.enter())) {
                    int nameEnd = in.enter();
                    process = new String(in.bytes, in.at, nameEnd - in.at, StandardCharsets.UTF_8);
                }
                stop();
            }
        }
    }
}
