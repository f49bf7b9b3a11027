package dev.rocprofsys.agent.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommunicatorTest {
    private static final int[] WORLD = {0, 1, 2, 3};

    private record Message(int source, int tag, long arrow) {}

    /** Matches by MPI's rule, and completes in any order. A peek succeeds with the given chance. */
    @ParameterizedTest
    @ValueSource(doubles = {1, 0.5, 0})
    void anArrowIsRightOrAbsent(double arrived) throws Exception {
        Random random = new Random(1);
        List<Communicator> ranks = List.of(rank(0, 1 << 20), rank(1, 1 << 20), rank(2, 1 << 20), rank(3, 1 << 20));
        Communicator receiver = ranks.get(0);
        int absent = 0;
        for (int round = 0; round < 2000; round++) {
            List<Message> waiting = new ArrayList<>();
            for (int i = random.nextInt(8); i >= 0; i--) {
                int source = random.nextInt(4);
                int tag = random.nextInt(3);
                waiting.add(new Message(source, tag, ranks.get(source).send(0, tag)));
            }
            Map<Receive, Message> taken = new HashMap<>();
            List<Receive> receives = new ArrayList<>();
            while (!waiting.isEmpty()) {
                Message wanted = waiting.get(random.nextInt(waiting.size()));
                int source = random.nextBoolean() ? Receive.ANY : wanted.source();
                int tag = random.nextBoolean() ? Receive.ANY : wanted.tag();
                Message first = waiting.stream()
                        .filter(message -> (source == Receive.ANY || source == message.source())
                                && (tag == Receive.ANY || tag == message.tag()))
                        .findFirst()
                        .orElseThrow();
                waiting.remove(first);
                Receive receive = new Receive(receiver, source, tag, 1);
                receive.request = first;
                receiver.post(receive);
                taken.put(receive, first);
                receives.add(receive);
            }
            Collections.shuffle(receives, random);
            for (Receive receive : receives) {
                Message message = Objects.requireNonNull(taken.get(receive));
                receive.request = null;
                receive.learn(message.source(), message.tag(), 1);
                receiver.pair(receive, earlier -> {
                    if (earlier.request instanceof Message known && random.nextDouble() < arrived) {
                        earlier.learn(known.source(), known.tag(), 1);
                    }
                });
                assertThat(receive.arrow).isIn(message.arrow(), Recorder.NO_ARROW);
                absent += receive.arrow == Recorder.NO_ARROW ? 1 : 0;
            }
        }
        assertThat(absent == 0).isEqualTo(arrived == 1);
    }

    @Test
    void newTagsGetNoArrowsOnceTheBudgetIsSpentAndOldOnesGoOn() {
        Communicator tight = rank(1, 1024);
        Communicator ample = rank(1, 1 << 20);
        for (int pass = 0; pass < 2; pass++) {
            for (int tag = 0; tag < 100; tag++) {
                long expected = ample.send(0, tag);
                assertThat(tight.send(0, tag)).isEqualTo(tag < 48 ? expected : Recorder.NO_ARROW);
            }
        }
    }

    @Test
    void aRefusedSendLeavesItsArrowToTheNext() {
        Communicator sender = rank(1, 1024);
        long refused = sender.send(0, 0);

        sender.unsend(0, 0);

        assertThat(sender.send(0, 0)).isEqualTo(refused).isNotEqualTo(sender.send(0, 0));
    }

    private static Communicator rank(int rank, long budget) {
        return new Communicator(
                Name.uninterned("world"), 42, Membership.of(rank, WORLD, WORLD), new MemoryBudget(budget));
    }
}
