package dev.rocprofsys.perfetto.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.google.protobuf.TextFormat;
import dev.rocprofsys.perfetto.testing.Protos.TraceFile;
import dev.rocprofsys.perfetto.testing.Protos.TracePacket;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The writer's tests are only as strict as this reader. */
class TraceTest {
    /** Leaves sequence 1 at time 1000, on thread "main" (uuid 1), with the name "work" interned. */
    private static final String PROLOGUE = """
            clock_snapshot { primary_trace_clock: MONOTONIC clocks { clock_id: 3 } clocks { clock_id: 6 } }
            track_descriptor { uuid: 1 thread { pid: 7 tid: 8 thread_name: "main" } }
            track_descriptor { uuid: 2 thread { pid: 7 tid: 9 thread_name: "other" } }
            track_descriptor { uuid: 3 name: "depth" counter {} }
            sequence_flags: 1 trace_packet_defaults { timestamp_clock_id: 64 track_event_defaults { track_uuid: 1 } }
            clock_snapshot { clocks [{ clock_id: 3 timestamp: 1000 }, { clock_id: 64 is_incremental: true }] }
            interned_data { event_names { iid: 1 text: "work" } }
            """;

    private static final String BEGIN = "timestamp: 1 track_event { type: TYPE_SLICE_BEGIN name_iid: 1 }";
    private static final String END = "timestamp: 1 track_event { type: TYPE_SLICE_END }";

    @Test
    void sortsByTimeThenNestsAndMergesArgs() throws IOException {
        Trace trace = load("""
                timestamp: 20 track_event { type: TYPE_INSTANT name: "inner" categories: "user" }
                timestamp: %s track_event { type: TYPE_SLICE_BEGIN name_iid: 1 %s }
                timestamp: 30 track_event { type: TYPE_SLICE_END debug_annotations { name: "b" bool_value: true } }
                """.formatted(
                        Long.toUnsignedString(-10),
                        "debug_annotations [{ name: 'a' int_value: -1 }, { name: 'b' int_value: 2 }]"));

        Slice work = trace.slice("work");
        assertThat(work).extracting(Slice::start, Slice::duration).containsExactly(1010L, 30L);
        assertThat(work.args()).containsExactly(entry("a", -1L), entry("b", true));
        assertThat(trace.slices().inCategory("user").one().parent()).isSameAs(work);
    }

    @Test
    void newDefaultsKeepTheInternedNamesAndTheClock() throws IOException {
        Trace trace = load("""
                timestamp: 5 trace_packet_defaults { timestamp_clock_id: 64 track_event_defaults { track_uuid: 2 } }
                timestamp: 9000 timestamp_clock_id: 3 track_event { type: TYPE_COUNTER track_uuid: 3 counter_value: 4 }
                timestamp: 5 track_event { type: TYPE_INSTANT name_iid: 1 }
                track_descriptor { uuid: 2 thread { pid: 7 tid: 9 thread_name: "renamed" } }
                """);

        assertThat(trace.slices("work").on("renamed").one().start()).isEqualTo(1010);
        assertThat(trace.counter("depth")).containsExactly(4.0);
    }

    @Test
    void arrowsChainUntilTerminatedAndPointForward() throws IOException {
        Trace trace = load("""
                timestamp: 1 track_event { type: TYPE_SLICE_BEGIN name: "early" track_uuid: 2 }
                timestamp: 1 track_event { type: TYPE_INSTANT name: "a" flow_ids: 5 }
                timestamp: 1 track_event { type: TYPE_INSTANT name: "b" flow_ids: 5 }
                timestamp: 1 track_event { type: TYPE_SLICE_END track_uuid: 2 terminating_flow_ids: 5 }
                timestamp: 1 track_event { type: TYPE_INSTANT name: "c" flow_ids: 5 }
                """);

        assertThat(trace.slice("b").sources().names()).containsExactly("a", "early");
        assertThat(trace.slice("c").sources()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            an end without a begin   | timestamp: 1 track_event { type: TYPE_SLICE_END }
            never ends               | timestamp: 1 track_event { type: TYPE_SLICE_BEGIN name_iid: 1 }
            has no name              | timestamp: 1 track_event { type: TYPE_INSTANT }
            has no timestamp         | track_event { type: TYPE_INSTANT name_iid: 1 }
            no sequence id           | trusted_packet_sequence_id: 0 timestamp: 1 track_event { type: TYPE_INSTANT }
            unknown name iid 2       | timestamp: 1 track_event { type: TYPE_INSTANT name_iid: 2 }
            unknown name iid 1       | sequence_flags: 1 timestamp: 1 track_event { type: TYPE_INSTANT track_uuid: 1 name_iid: 1 }
            redefined name iid 1     | interned_data { event_names { iid: 1 text: "rest" } }
            never cleared            | trusted_packet_sequence_id: 2 interned_data { event_names { iid: 1 } }
            undeclared track uuid 4  | timestamp: 1 track_event { type: TYPE_INSTANT name_iid: 1 track_uuid: 4 }
            undeclared track uuid 5  | track_descriptor { uuid: 4 parent_uuid: 5 }
            conflicting descriptors  | track_descriptor { uuid: 1 thread { pid: 7 tid: 10 } }
            wrong kind of track      | timestamp: 1 track_event { type: TYPE_COUNTER counter_value: 1 }
            no snapshot has clock 64 | trusted_packet_sequence_id: 2 timestamp: 1 timestamp_clock_id: 64
            goes back in time        | clock_snapshot { clocks [{ clock_id: 3 timestamp: 999 }, { clock_id: 64 }] }
            negative time            | timestamp: 0xffffffffffff0000
            """)
    void rejectsAPacketThatBreaksARule(String fault, String packet) {
        assertThatThrownBy(() -> load(packet)).isInstanceOf(BadTrace.class).hasMessageContaining(fault);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            unknown field 15 of TrackEvent | 0a04 5a02 7801
            is packed                      | 0a05 5a03 1a0101
            overwrites an earlier field    | 0a04 3200 5a00
            unknown rocprofsys             | 0a04 5a02 4809
            invalid UTF-8                  | 0a07 5a05 ba0102c080
            the last packet is cut         | 0a04 5a02
            not a packet                   | 0000
            """)
    void rejectsBytesThatAGeneratedParserForgivesOrPerfettoSkips(String fault, String hex) {
        byte[] file = HexFormat.of().parseHex(hex.replace(" ", ""));

        assertThatThrownBy(() -> new Trace(file, false))
                .isInstanceOf(BadTrace.class)
                .hasMessageContaining(fault);
    }

    @Test
    void rejectsNestingPastPerfettosLimit() throws IOException {
        assertThat(load(nested(512)).slices()).hasSize(512);
        assertThatThrownBy(() -> load(nested(513))).hasMessageContaining("too deep");
    }

    @Test
    void anUnfinishedTraceMayHaveOpenSlicesAndACutLastPacket() throws IOException {
        byte[] whole = encode(nested(1));

        Trace trace = new Trace(Arrays.copyOf(whole, whole.length - 1), true);

        assertThat(trace.slice("work").isOpen()).isTrue();
    }

    private static String nested(int depth) {
        return (BEGIN + "\n").repeat(depth) + (END + "\n").repeat(depth);
    }

    private static Trace load(String packets) throws IOException {
        return new Trace(encode(packets), false);
    }

    /** Each line is a packet in protobuf's text format, on sequence 1 unless it says otherwise. */
    private static byte[] encode(String packets) throws IOException {
        TraceFile.Builder file = TraceFile.newBuilder();
        for (String line : (PROLOGUE + packets).lines().toList()) {
            file.addPacketBuilder().setTrustedPacketSequenceId(1).mergeFrom(TextFormat.parse(line, TracePacket.class));
        }
        return file.build().toByteArray();
    }
}
