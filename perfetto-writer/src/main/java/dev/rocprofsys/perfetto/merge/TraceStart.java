package dev.rocprofsys.perfetto.merge;

import dev.rocprofsys.perfetto.packet.Cursor;
import dev.rocprofsys.perfetto.packet.Fields;
import dev.rocprofsys.perfetto.packet.Fields.Clock;
import dev.rocprofsys.perfetto.packet.Fields.Descriptor;
import dev.rocprofsys.perfetto.packet.Fields.Snapshot;
import dev.rocprofsys.perfetto.packet.Message;
import dev.rocprofsys.perfetto.packet.PacketReader;
import dev.rocprofsys.perfetto.packet.RawPacket;
import java.io.IOException;
import java.io.InputStream;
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
record TraceStart(Input input, long length, String process, long startTime, OptionalLong bootTime, boolean merged) {
    private static final int MAX_PACKETS = 64;

    /** @throws IOException if the file is not a trace */
    static TraceStart of(Input input) throws IOException {
        Path file = input.file();
        long length = Files.size(file);
        Reader reader = new Reader();
        PacketReader.read(file, length, reader, bytes -> {});
        if (!reader.hasSequence && !(reader.packets == 0 && isCutInFirstPacket(file))) {
            throw new IOException(file + " is not a Perfetto trace");
        }
        return new TraceStart(input, length, reader.process, reader.wall, reader.bootTime, reader.merged);
    }

    Path file() {
        return input.file();
    }

    /** Our first packet has a length of one byte, and opens with its sequence id. */
    private static boolean isCutInFirstPacket(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] start = in.readNBytes(0x81);
            return start.length == 0
                    || (start[0] == (Fields.TRACE_PACKET << 3 | Cursor.NESTED)
                            && (start.length < 3
                                    || (start[2] == RawPacket.SEQUENCE_ID && start.length < start[1] + 2)));
        }
    }

    private static final class Reader implements PacketReader.Visitor {
        boolean hasSequence;
        boolean merged;
        String process = "";
        long wall;
        OptionalLong bootTime = OptionalLong.empty();
        private int packets;
        private boolean hasProcess;

        @Override
        public void visit(RawPacket packet) {
            hasSequence |= packet.sequenceId() != 0;
            if (packet.payloadTag() == RawPacket.SNAPSHOT && bootTime.isEmpty()) {
                readClocks(packet.payload().message());
            } else if (packet.payloadTag() == RawPacket.DESCRIPTOR) {
                Message track = packet.payload().message();
                merged |= packets == 0 && track.number(Descriptor.PROCESS_ORDERING) != 0;
                hasProcess = track.has(Descriptor.PROCESS);
                process = track.message(Descriptor.PROCESS).text(Descriptor.PROCESS_NAME);
            }
            packets++;
        }

        @Override
        public boolean isDone() {
            return hasProcess || packets == MAX_PACKETS;
        }

        private void readClocks(Message snapshot) {
            if (snapshot.number(Snapshot.PRIMARY_CLOCK) == Clock.MONOTONIC) {
                wall = reading(snapshot, Clock.REALTIME);
                bootTime =
                        wall == 0 ? OptionalLong.empty() : OptionalLong.of(wall - reading(snapshot, Clock.MONOTONIC));
            }
        }

        private static long reading(Message snapshot, int clockId) {
            for (Message clock : snapshot.messages(Snapshot.CLOCKS)) {
                if (clock.number(Clock.ID) == clockId) {
                    return clock.number(Clock.TIMESTAMP);
                }
            }
            return 0;
        }
    }
}
