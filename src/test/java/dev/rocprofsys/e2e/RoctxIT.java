package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Function;
import dev.rocprofsys.e2e.programs.Hello;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Against AMD's libroctx64. */
class RoctxIT extends EndToEnd {
    static class Marking {
        public static void main(String[] args) throws Exception {
            System.out.println(call("roctxRangePop"));
            call("roctxRangePushA", "outer");
            System.out.println(call("roctxRangePushA", "inner"));
            call("roctxMarkA", "größe");
            call("roctxRangePop");
            call("roctxMarkA", (Object) null);
            call("roctxRangePop");

            long first = call("roctxRangeStartA", "first");
            long second = call("roctxRangeStartA", "second");
            Thread other = new Thread(() -> call("roctxRangeStop", first));
            other.start();
            other.join();
            call("roctxRangeStop", second);
            call("roctxRangeStop", 999L);
            call("roctxRangeStartA", "never stopped");
        }

        private static int call(String function, Object... arguments) {
            return Function.getFunction("libroctx64.so.4", function).invokeInt(arguments);
        }
    }

    @Test
    void marksAndRangesAreRecorded() throws Exception {
        Path library = Runtimes.require("trixie/usr/lib/x86_64-linux-gnu/libroctx64.so.4");
        Jvm jvm = Runtimes.launch(java(), Marking.class, Runtimes.jarOf(Function.class))
                .env("LD_LIBRARY_PATH", library.getParent())
                .set("rocm_domains", "marker_api");

        Run run = jvm.run().succeeded().behavedLike(jvm.withoutAgent().run());

        Slices slices = run.trace().slices().inCategory("rocm_marker_api");
        assertThat(slices.on("main").names()).containsExactly("outer", "inner", "größe", "roctxMarkA");
        assertThat(slices.named("größe").one().parent().name()).isEqualTo("inner");
        assertThat(slices.named("roctxMarkA").one().parent().name()).isEqualTo("outer");
        assertThat(slices.on("roctx ranges").names()).containsExactly("first", "second", "never stopped");
        Slice second = slices.named("second").one();
        assertThat(slices.named("first").one().end()).isStrictlyBetween(second.start(), second.end());
        assertThat(run.metadata().getAsJsonObject("roctx").get("version").getAsString())
                .isEqualTo("4.1");
        assertThat(Runtimes.refusals(run)).isEmpty();
    }

    @Test
    void aLibraryThatDoesNotLoadGetsOneLine() throws Exception {
        // The dynamic linker stops at this file, whatever is installed.
        Files.writeString(folder.resolve("libroctx64.so.4"), "not a library");

        Run run = java(Hello.class)
                .env("LD_LIBRARY_PATH", folder)
                .set("rocm_domains", "marker_api")
                .run()
                .succeeded();

        assertThat(Runtimes.refusals(run)).singleElement().asString().contains("roctx", "libroctx64.so.4");
        assertThat(run.trace().slices("Hello")).hasSize(1);
    }
}
