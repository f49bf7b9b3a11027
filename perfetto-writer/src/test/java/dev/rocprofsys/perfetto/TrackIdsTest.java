package dev.rocprofsys.perfetto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.event.Track;
import org.junit.jupiter.api.Test;

class TrackIdsTest {
    private final TrackIds ids = new TrackIds(100);

    private TrackIds.Id openThread(long tid, String name) {
        Track track = Track.ofThread(name);
        track.identify(tid);
        return ids.open(track);
    }

    private TrackIds.Id parentOfTrackBeside(long tid) {
        return ids.open(Track.beside(tid, "guess", "row")).parent;
    }

    @Test
    void aThreadThatHasJustDiedIsStillTheParent() {
        TrackIds.Id thread = openThread(7, "worker");
        ids.close(thread);

        assertThat(parentOfTrackBeside(7)).isSameAs(thread);
    }

    @Test
    void aThreadThatRecordsLaterTakesOverItsStandIn() {
        TrackIds.Id standIn = parentOfTrackBeside(7);
        assertThat(standIn.track.name()).isEqualTo("guess");

        assertThat(openThread(7, "worker")).isSameAs(standIn);
        assertThat(standIn.track.name()).isEqualTo("worker");
    }

    @Test
    void aReusedTidIsANewThread() {
        TrackIds.Id first = openThread(7, "first");
        ids.close(first);
        TrackIds.Id second = openThread(7, "second");

        assertThat(second.uuid).isNotEqualTo(first.uuid);
        assertThat(parentOfTrackBeside(7)).isSameAs(second);
    }

    @Test
    void onlyThreadsThatAreLongDeadAreForgotten() {
        TrackIds.Id live = openThread(1, "live");
        TrackIds.Id dead = openThread(2, "dead");
        ids.close(dead);
        for (int tid = 3; tid < 20_000; tid++) {
            ids.close(openThread(tid, "short"));
        }

        assertThat(parentOfTrackBeside(1)).isSameAs(live);
        assertThat(parentOfTrackBeside(2)).isNotSameAs(dead);
    }
}
