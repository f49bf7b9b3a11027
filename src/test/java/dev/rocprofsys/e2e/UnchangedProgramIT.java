package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Everything;
import dev.rocprofsys.e2e.programs.Garbage;
import dev.rocprofsys.e2e.programs.Sampled;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A program's tasks, output and end are those that it has without the agent. */
class UnchangedProgramIT extends EndToEnd {
    static final class Ranked extends FutureTask<Void> implements Comparable<Ranked> {
        final int rank;

        Ranked(int rank, Runnable work) {
            super(work, null);
            this.rank = rank;
        }

        @Override
        public int compareTo(Ranked other) {
            return Integer.compare(rank, other.rank);
        }
    }

    static final class RankingPool extends ThreadPoolExecutor {
        static final Runnable NOTHING = () -> {};

        RankingPool() {
            super(1, 1, 0, TimeUnit.SECONDS, new PriorityBlockingQueue<>(), (task, pool) -> print("rejected", task));
        }

        @Override
        @SuppressWarnings("unchecked")
        protected <T> RunnableFuture<T> newTaskFor(Runnable work, T value) {
            System.out.println("own runnable " + NOTHING.equals(work));
            return (RunnableFuture<T>) new Ranked(2, work);
        }

        @Override
        protected void beforeExecute(Thread worker, Runnable task) {
            print("runs", task);
        }

        static void print(String what, Runnable task) {
            System.out.println(what + " " + ((Ranked) task).rank);
        }

        @SuppressWarnings("FutureReturnValueIgnored")
        public static void main(String[] args) throws InterruptedException {
            RankingPool pool = new RankingPool();
            Semaphore held = new Semaphore(0);
            Semaphore go = new Semaphore(0);
            Runnable hold = () -> {
                held.release();
                go.acquireUninterruptibly();
            };
            Ranked removed = new Ranked(1, NOTHING);
            pool.execute(new Ranked(0, hold));
            held.acquire();
            List.of(new Ranked(5, NOTHING), new Ranked(3, hold), removed).forEach(pool::execute);
            pool.submit(NOTHING);
            System.out.println("removed " + pool.remove(removed));
            go.release();
            held.acquire();
            pool.shutdownNow().forEach(task -> print("left", task));
            pool.execute(new Ranked(9, NOTHING));
            go.release();
        }
    }

    @Test
    void aPoolSeesItsOwnTasksEverywhere() throws Exception {
        Run run = java(RankingPool.class).run().succeeded();

        assertThat(run.stdout().lines())
                .containsExactly(
                        "runs 0", "own runnable true", "removed true", "runs 2", "runs 3", "left 5", "rejected 9");
        assertThat(run.trace().slices().inCategory("task").startingWith("task "))
                .hasSize(3);
    }

    static class Binary {
        public static void main(String[] args) throws Exception {
            byte[] bytes = new byte[1 << 16];
            new Random(1).nextBytes(bytes);
            // Until the samplers have loaded, and had their say.
            Thread.sleep(900);
            System.out.write(bytes);
            System.out.flush();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"verbose=1", "sampling_freq=x,nonsense=1", "output_path=/dev/null/x"})
    void nothingOfOursReachesStdout(String settings) throws Exception {
        byte[] expected = new byte[1 << 16];
        new Random(1).nextBytes(expected);

        Run run = java(Binary.class)
                .agents(Jvm.AGENT_JAR + "=" + settings)
                .through("sh", "-c", "\"$@\" >binary", "sh")
                .run()
                .succeeded();

        assertThat(run.directory().resolve("binary")).hasBinaryContent(expected);
        assertThat(run.messages()).isNotEmpty();
    }

    @Test
    void aTemporaryFolderThatIsMissingCostsNoSamples() throws Exception {
        Jvm jvm = java(Idle.class).options("-Djava.io.tmpdir=" + folder.resolve("missing"));

        Run run = jvm.run().behavedLike(jvm.withoutAgent().run());

        assertThat(run.trace().samples("java.cpu")).isNotEmpty();
        assertThat(run.metadata().get("sampler").getAsString()).startsWith("async-profiler");
        assertThat(run.files()).hasSize(2);
        assertThat(folder.resolve("missing")).doesNotExist();
    }

    static class Idle {
        public static void main(String[] args) throws Exception {
            Everything.main(args);
            Thread.sleep(2_000);
        }
    }

    static class Collects {
        public static void main(String[] args) throws Exception {
            for (int i = 0; i < 15; i++) {
                Garbage.collect();
                Sampled.spin(100);
            }
        }
    }

    public static class EmptyAgent {
        public static void premain(String arguments) {}
    }

    /** The JIT keeps one profile for all streams, so any of ours would slow the program's. */
    @Test
    void theAgentRunsNoStreamBesideTheProgram() throws Exception {
        Jvm jvm = java(Collects.class).env("XDG_CACHE_HOME", folder).options("-verbose:class");
        jvm.run().succeeded();

        List<String> withOurs = streamClasses(jvm.run());

        assertThat(withOurs)
                .isSubsetOf(streamClasses(jvm.agents(agentJar(EmptyAgent.class)).run()));
    }

    private static List<String> streamClasses(Run run) {
        assertThat(run.succeeded().stdout()).contains("programs.Garbage source");
        return Pattern.compile("java\\.util\\.stream\\.[\\w$]+(?= source)")
                .matcher(run.stdout())
                .results()
                .map(MatchResult::group)
                .toList();
    }

    @Test
    void withEverythingOnTheJvmEndsWhenMainReturns() throws Exception {
        Run run = java(Idle.class)
                .agents(
                        Jvm.AGENT_JAR
                                + "=profile=on,use_jfr=on,trace_thread_locks=on,follow_children=on,instrument=dev.*,"
                                + "instrument_args=on,perfetto_compress=on,trace_periods=0:100:0,sampling_cpus=all,sampling_delay=0")
                .run()
                .succeeded();

        assertThat(run.stdout().lines()).containsExactly("worker", "3", "49995000");
        assertThat(run.messages()).noneMatch(line -> line.contains("Bad value") || line.contains("Unknown setting"));
    }
}
