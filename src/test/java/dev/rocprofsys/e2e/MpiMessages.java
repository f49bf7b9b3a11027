package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;

/** Checks the arrows of a program whose messages all differ in length. */
final class MpiMessages {
    private MpiMessages() {}

    /** Requires that many messages, each with one arrow from its send to the receive that got its length. */
    static void assertPaired(Slices slices, int messages) {
        Slices wakes = slices.inCategory("mpi").named("wake");
        assertThat(wakes).hasSize(messages).allSatisfy(wake -> {
            Slice send = wake.sources().one();
            assertThat(send.targets()).containsExactly(wake);
            assertThat(send.longArg("bytes")).isEqualTo(bytesReceived(wake));
        });
        assertThat(wakes.stream().map(MpiMessages::bytesReceived)).doesNotHaveDuplicates();
    }

    static long bytesReceived(Slice wake) {
        Slice call = wake.parent();
        if (wake.args().containsKey("bytes")) {
            return wake.longArg("bytes");
        }
        return call.longArg(call.args().containsKey("recv_bytes") ? "recv_bytes" : "bytes");
    }
}
