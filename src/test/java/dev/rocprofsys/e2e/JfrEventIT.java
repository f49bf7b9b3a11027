package dev.rocprofsys.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.e2e.programs.Garbage;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import jdk.jfr.Event;
import jdk.jfr.Name;
import org.junit.jupiter.api.Test;

class JfrEventIT extends EndToEnd {
    private static final String SECRET = "hunter2";

    private Run runWithJfr(Class<?> program, String... options) throws Exception {
        return java(program)
                .set("use_jfr", "on")
                .options("-Djava.io.tmpdir=" + folder)
                .options(options)
                .run()
                .succeeded();
    }

    static class Busy {
        static class Late {}

        public static void main(String[] args) throws Exception {
            try (var out = new FileOutputStream("data");
                    var in = new FileInputStream("data")) {
                out.write(new byte[100]);
                System.out.println(in.read(new byte[200]));
            }
            InetAddress loopback = InetAddress.getLoopbackAddress();
            try (var server = new ServerSocket(0, 1, loopback);
                    var client = new Socket(loopback, server.getLocalPort());
                    var accepted = server.accept()) {
                client.getOutputStream().write(new byte[7]);
                System.out.println(accepted.getInputStream().readNBytes(7).length);
            }
            Late late = new Late();
            synchronized (late) {
                for (long start = System.nanoTime(); System.nanoTime() - start < 10 * MILLISECOND; ) {
                    late.wait(20);
                }
            }
            Garbage.collect();
            int sum = 0;
            for (int i = 0; i < 20_000; i++) {
                sum = hot(sum);
            }
            System.out.println(sum);
        }

        static int hot(int value) {
            return 31 * value + 7;
        }
    }

    @Test
    void theJvmsActivityIsDrawnBesideTheThreadThatDidIt() throws Exception {
        Slices all = runWithJfr(Busy.class, "-Xbatch", "-XX:TieredStopAtLevel=1")
                .trace()
                .slices()
                .inCategory("jvm");
        Slices main = all.where(slice ->
                slice.track().parent() != null && slice.track().parent().name().equals("main"));

        assertThat(main.named("file write").withArg("path", "data").one().args())
                .containsEntry("bytesWritten", 100L);
        assertThat(main.named("file read").withArg("path", "data").one().args()).containsEntry("bytesRead", 100L);
        assertThat(main.named("socket write").one().args()).containsEntry("bytesWritten", 7L);
        assertThat(main.named("socket read").withArg("bytesRead", 7L)).hasSize(1);
        assertThat(main.named("load JfrEventIT$Busy$Late")).hasSize(1);
        assertThat(main.named("Object.wait").one().stringArg("lock")).startsWith(Busy.Late.class.getName() + "@");
        assertThat(all.startingWith("safepoint ").withArg("caller", "main")).isNotEmpty();
        assertThat(all.named("reach safepoint")).isNotEmpty();
        assertThat(all.named("compile JfrEventIT$Busy.hot")).isNotEmpty();

        assertThat(all)
                .as("the agent's own work")
                .noneMatch(
                        slice -> slice.args().toString().matches(".*(dev\\.rocprofsys\\.(agent|core)|\\.proto\\b).*"));
    }

    static class Shop {
        @Name("com.acme.Order")
        static class Order extends Event {
            int items;
            double price = 9.5;
            boolean paid = true;
            String url = "https://shop:" + SECRET + "@example.com/";
            String password = SECRET;
            String errorMessage = "bad card " + SECRET;
            Class<?> type = String.class;
        }

        public static void main(String[] args) throws InterruptedException {
            try (Region region = Profiler.region("order")) {
                Order outer = new Order();
                outer.items = 2;
                outer.begin();
                Thread.sleep(5);
                new Order().commit();
                Thread.sleep(5);
                outer.commit();
            }
        }
    }

    @Test
    void theApplicationsEventsKeepTheirFieldsButNoSecret() throws Exception {
        Run run = runWithJfr(Shop.class);

        Trace trace = run.trace();
        Slice outer = trace.slices("com.acme.Order").withArg("items", 2L).one();
        Slice inner = trace.slices("com.acme.Order").withArg("items", 0L).one();
        assertThat(outer.args())
                .containsOnlyKeys("items", "price", "paid", "url", "password", "type")
                .containsEntry("price", 9.5)
                .containsEntry("paid", true)
                .containsEntry("type", "java.lang.String");
        assertThat(outer.track().parent()).isSameAs(trace.slice("order").track());
        assertThat(inner.start()).isBetween(outer.start() + 4 * MILLISECOND, outer.end() - 4 * MILLISECOND);
        assertThat(Files.readString(run.traceFile(), ISO_8859_1)).doesNotContain(SECRET);
    }
}
