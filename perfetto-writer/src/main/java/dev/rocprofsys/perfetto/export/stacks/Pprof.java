package dev.rocprofsys.perfetto.export.stacks;

import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.perfetto.ProtoWriter;
import dev.rocprofsys.perfetto.read.Recent;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.zip.GZIPOutputStream;

/**
 * A gzipped {@code Profile} of pprof's {@code profile.proto}, with one sample type for each kind of sample. Repeated
 * fields may interleave, so each string, function and location is written when it is first needed.
 */
public final class Pprof {
    // The fields of a Profile.
    private static final int SAMPLE_TYPE = 1;
    private static final int SAMPLE = 2;
    private static final int MAPPING = 3;
    private static final int LOCATION = 4;
    private static final int FUNCTION = 5;
    private static final int STRING = 6;
    private static final int DEFAULT_SAMPLE_TYPE = 14;

    // The fields of the messages in it.
    private static final int ID = 1;
    private static final int TYPE_NAME = 1;
    private static final int TYPE_UNIT = 2;
    private static final int SAMPLE_LOCATION = 1;
    private static final int SAMPLE_VALUE = 2;
    private static final int SAMPLE_LABEL = 3;
    private static final int LABEL_KEY = 1;
    private static final int LABEL_TEXT = 2;
    private static final int MAPPING_HAS_FUNCTIONS = 7;
    private static final int LOCATION_MAPPING = 2;
    private static final int LOCATION_LINE = 4;
    private static final int LINE_FUNCTION = 1;
    private static final int LINE_NUMBER = 2;
    private static final int FUNCTION_NAME = 2;

    /** What is forgotten is written again under a new id, and pprof merges the two. */
    private static final int MAX_REMEMBERED = 100_000;

    private static final int BLOCK_BYTES = 64 << 10;

    private final OutputStream file;
    private final ProtoWriter out = new ProtoWriter();
    private final Map<String, Long> strings = new Recent<>(MAX_REMEMBERED);
    private final Map<String, Long> functions = new Recent<>(MAX_REMEMBERED);
    private final Map<Frame, Long> locations = new Recent<>(MAX_REMEMBERED);
    private long nextString;
    private long lastId;

    private Pprof(OutputStream file) {
        this.file = file;
    }

    /** Returns whether the trace was whole. */
    public static boolean write(Path trace, Path file, DoubleConsumer progress) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file), BLOCK_BYTES)) {
            Pprof profile = new Pprof(out);
            profile.writeHeader();
            return StackTotals.read(trace, EnumSet.allOf(StackSample.Kind.class), profile::writeSamples, progress);
        }
    }

    private void writeHeader() {
        // The format requires that the first string be empty.
        string("");
        for (StackSample.Kind kind : StackSample.Kind.values()) {
            String unit = kind == StackSample.Kind.ALLOC ? "bytes" : "nanoseconds";
            pair(SAMPLE_TYPE, TYPE_NAME, string(kind.name().toLowerCase(Locale.ROOT)), TYPE_UNIT, string(unit));
        }
        out.varint(DEFAULT_SAMPLE_TYPE, string("cpu"));
        // Without this, pprof would look for a binary to take the functions' names from.
        pair(MAPPING, ID, 1, MAPPING_HAS_FUNCTIONS, 1);
    }

    private void writeSamples(Map<StackTotals.Stack, Long> weights) throws IOException {
        for (Map.Entry<StackTotals.Stack, Long> total : weights.entrySet()) {
            writeSample(total.getKey(), total.getValue());
            if (out.size() >= BLOCK_BYTES) {
                flush();
            }
        }
        flush();
    }

    private void writeSample(StackTotals.Stack stack, long weight) {
        long[] outermostFirst = stack.frames().stream()
                .mapToLong(frame -> locations.computeIfAbsent(frame, this::writeLocation))
                .toArray();
        long key = string("thread");
        long thread = string(stack.thread());
        int sample = out.open(SAMPLE);
        for (int i = outermostFirst.length - 1; i >= 0; i--) {
            out.varint(SAMPLE_LOCATION, outermostFirst[i]);
        }
        for (StackSample.Kind kind : StackSample.Kind.values()) {
            out.varint(SAMPLE_VALUE, kind == stack.kind() ? weight : 0);
        }
        pair(SAMPLE_LABEL, LABEL_KEY, key, LABEL_TEXT, thread);
        out.close(sample);
    }

    private long writeLocation(Frame frame) {
        long function = functions.computeIfAbsent(frame.function(), name -> {
            pair(FUNCTION, ID, ++lastId, FUNCTION_NAME, string(name));
            return lastId;
        });
        int location = out.open(LOCATION);
        out.varint(ID, ++lastId);
        out.varint(LOCATION_MAPPING, 1);
        pair(LOCATION_LINE, LINE_FUNCTION, function, LINE_NUMBER, frame.line());
        out.close(location);
        return lastId;
    }

    private long string(String text) {
        return strings.computeIfAbsent(text, unused -> {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            int mark = out.open(STRING);
            out.raw(bytes, 0, bytes.length);
            out.close(mark);
            return nextString++;
        });
    }

    /** Writes a message of two numbers. */
    private void pair(int field, int firstField, long first, int secondField, long second) {
        int mark = out.open(field);
        out.varint(firstField, first);
        out.varint(secondField, second);
        out.close(mark);
    }

    private void flush() throws IOException {
        file.write(out.bytes(), 0, out.size());
        out.truncate(0);
    }
}
