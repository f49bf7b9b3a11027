package dev.rocprofsys.agent.thread;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.CategoryFilter;
import dev.rocprofsys.core.event.Track;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PushedRegionsTest {
    private final Buffers buffers =
            new Buffers(1 << 20, new CategoryFilter(List.of(), List.of()), new Losses(), Thread.currentThread());
    private final Recorder recorder = buffers.newRecorder(Track.named("track"));
    private final PushedRegions regions = PushedRegions.on(recorder);

    @Test
    void aPopEndsTheInnermostRegionOfItsName() {
        int outer = push("load");
        int inner = push("load");

        regions.pop("load");
        assertThat(stillOpen(outer, inner)).containsExactly(outer);
        regions.pop("load");
        assertThat(stillOpen(outer, inner)).isEmpty();
    }

    @Test
    void aPopWithoutAPushEndsNothing() {
        regions.pop("load");
        int pushed = push("parse");
        int notPushed = begin("load");
        regions.pop("load");

        assertThat(stillOpen(pushed, notPushed)).containsExactly(pushed, notPushed);
    }

    @Test
    void aPopOutOfOrderEndsTheRegionsInside() {
        int run = push("run");
        int load = push("load");
        int parse = push("parse");
        regions.pop("load");
        int next = push("next");
        regions.pop("parse");

        assertThat(stillOpen(run, load, parse, next)).containsExactly(run, next);
    }

    @Test
    void thePopOfAnUnrecordedPushLeavesTheOuterRegionOpen() {
        int outer = push("load");
        recorder.setPaused(true);
        push("load");
        recorder.setPaused(false);

        regions.pop("load");
        assertThat(recorder.isOpen(outer)).isTrue();
        regions.pop("load");
        assertThat(recorder.isOpen(outer)).isFalse();
    }

    @Test
    void recursionPastTheDeepestLevelUnwindsInStep() {
        int[] slices = IntStream.range(0, 600).map(depth -> push("recurse")).toArray();
        assertThat(slices).contains(Recorder.NO_SLICE);

        for (int depth = slices.length - 1; depth >= 0; depth--) {
            assertThat(recorder.isOpen(slices[depth])).isEqualTo(slices[depth] != Recorder.NO_SLICE);
            regions.pop("recurse");
            assertThat(recorder.isOpen(slices[depth])).isFalse();
        }
    }

    @Test
    void aRegionThatEndedWithItsParentIsNotTakenForALaterOne() {
        int parent = begin("task");
        push("forgotten");
        recorder.end(parent);
        begin("task");

        for (int i = 0; i < 100; i++) {
            int later = push("later");
            regions.pop("forgotten");
            assertThat(recorder.isOpen(later)).isTrue();
            regions.pop("later");
        }
    }

    private int push(String name) {
        regions.forgetEnded();
        int slice = begin(name);
        regions.push(name, slice);
        return slice;
    }

    private int begin(String name) {
        return recorder.begin(buffers.names().of("user"), buffers.names().of(name))
                .open();
    }

    private int[] stillOpen(int... slices) {
        return IntStream.of(slices).filter(recorder::isOpen).toArray();
    }
}
