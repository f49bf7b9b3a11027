package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Trace;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** Programs that are within their rights, and make life hard for an agent. */
class HostileProgramIT extends EndToEnd {
    static final class StuckOnStderr {
        public static void main(String[] args) {
            Semaphore stuck = new Semaphore(0);
            Thread logger = new Thread(() -> System.err.printf(
                    "%s",
                    new Object() {
                        @Override
                        public String toString() {
                            stuck.release();
                            new Semaphore(0).acquireUninterruptibly();
                            return "";
                        }
                    }));
            logger.setDaemon(true);
            logger.start();
            stuck.acquireUninterruptibly();
        }
    }

    @Test
    void theJvmExitsWhileAnotherThreadHoldsStderr() throws Exception {
        assertThat(trace(StuckOnStderr.class).slices("Thread.run")).hasSize(1);
    }

    static final class OwnId extends Thread {
        @Override
        @SuppressWarnings("deprecation")
        public long getId() {
            return helper();
        }

        static long helper() {
            return 7;
        }

        @Override
        public void run() {
            System.out.println(getId());
        }

        public static void main(String[] args) throws InterruptedException {
            Thread thread = new OwnId();
            thread.start();
            thread.join();
        }
    }

    @Test
    void theAgentNeverCallsAnOverriddenGetId() throws Exception {
        Trace trace = java(OwnId.class)
                .set("instrument", OwnId.class.getName())
                .run()
                .succeeded()
                .trace();

        assertThat(trace.slices("HostileProgramIT$OwnId.helper")).hasSize(1);
    }

    static final class ClosesElsewhere {
        public static void main(String[] args) throws InterruptedException {
            Region region = Profiler.region("handed over");
            Thread closer = new Thread(() -> {
                region.close();
                Profiler.mark("closed");
                System.exit(0);
            });
            closer.start();
            Thread.sleep(60_000);
        }
    }

    @Test
    void aRegionClosedElsewhereEndsThenEvenIfItsThreadStaysIdle() throws Exception {
        Trace trace = java(ClosesElsewhere.class)
                .set("disable_categories", "pthread")
                .run()
                .succeeded()
                .trace();

        Slice region = trace.slice("handed over");
        assertThat(region.end()).isLessThan(trace.slice("closed").start());
    }

    static final class Marks {
        public static void main(String[] args) {
            Profiler.mark("here");
            System.out.println("done");
        }
    }

    @Test
    @EnabledForJreRange(max = JRE.JAVA_21)
    void theApiDoesNothingUnderASecurityManager() throws Exception {
        assertThat(java(Marks.class)
                        .withoutAgent()
                        .options("-Djava.security.manager")
                        .run()
                        .stdout())
                .isEqualTo("done\n");
    }
}
