package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.rocprofsys.e2e.programs.Hello;
import dev.rocprofsys.e2e.programs.JoclProgram;
import dev.rocprofsys.e2e.programs.LwjglProgram;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.net.JarURLConnection;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;

/** Real kernels on PoCL. */
class OpenClIT extends EndToEnd {
    @Test
    void joclsKernelsAndCopiesAreOnTheirQueuesTrack() throws Exception {
        assertComputed(jocl("compute").run().succeeded());
    }

    @ParameterizedTest
    @ValueSource(strings = {"buffers", "buffers with properties", "arrays", "arrays with properties"})
    void soAreLwjgls(String overloads) throws Exception {
        JarURLConnection natives = (JarURLConnection)
                getClass().getResource("/linux/x64/org/lwjgl/liblwjgl.so").openConnection();
        Path nativesJar = Path.of(natives.getJarFileURL().toURI());
        Jvm jvm = Runtimes.launch(
                onPocl(),
                LwjglProgram.class,
                Runtimes.jarOf(CL10.class),
                Runtimes.jarOf(PointerBuffer.class),
                nativesJar);

        // On new JDKs, LWJGL itself causes a warning about Unsafe.
        assertComputed(jvm.command(overloads).run());
    }

    @Test
    void theProgramsOwnEventStillWorksAndAgrees() throws Exception {
        Run run = jocl("own event").run().succeeded();

        assertThat(run.trace().slice("twice").duration()).isEqualTo(Long.parseLong(run.stdout()));
    }

    @Test
    void failedCallsFailAsTheyWouldAlone() throws Exception {
        Jvm jvm = jocl("mistakes");

        Run run = jvm.run().succeeded().behavedLike(jvm.withoutAgent().run());

        Trace trace = run.trace();
        Slices calls = trace.slices("clEnqueueNDRangeKernel");
        assertThat(calls.get(0).stringArg("exception")).isEqualTo("org.jocl.CLException");
        assertThat(calls.subList(1, 3)).map(call -> call.longArg("return")).containsExactly(-53L, 0L);
        assertThat(trace.slice("twice").sources()).containsExactly(calls.get(2));
    }

    @Test
    void aKernelThatNeverRunsIsCounted() throws Exception {
        Trace trace = jocl("stuck").run().succeeded().trace();

        assertThat(trace.slices("twice")).isEmpty();
        assertThat(trace.droppedEvents()).isEqualTo(1);
    }

    @Test
    void threadsMayShareAQueueThatWasMadeDuringAPause() throws Exception {
        Trace trace = jocl("threads").run().succeeded().trace();

        Slices kernels = trace.slices("twice");
        assertThat(kernels).hasSize(3000).allMatch(kernel -> kernel.sources().size() == 1);
        assertThat(kernels.stream().map(kernel -> kernel.track().name()).distinct())
                .hasSize(4);
        assertThat(kernels.where(kernel -> kernel.track().name().startsWith("OpenCL Queue 0 ")))
                .hasSize(1500);
    }

    @Test
    void anUnusableTemporaryFolderGetsOneLine() throws Exception {
        Run run = jocl("compute")
                .options("-Djna.tmpdir=" + folder.resolve("absent"))
                .run()
                .succeeded();

        assertThat(run.stdout()).isEqualTo("42 42\n");
        assertThat(Runtimes.refusals(run)).singleElement().asString().contains("OpenCL", "jna.tmpdir");
    }

    @Test
    void offRecordsNothing() throws Exception {
        Run run = jocl("compute").set("use_opencl", "off").run().succeeded();

        assertThat(run.trace().slices().inCategory("opencl")).isEmpty();
    }

    @Test
    void aProgramWithoutOpenClLoadsNoneOfIt() throws Exception {
        Run run = java(Hello.class).options("-Xlog:class+load").run().succeeded();

        assertThat(run.stdout()).contains("OpenClProbe").doesNotContain("nativebridge.opencl", "nativebridge.runtime");
    }

    private static void assertComputed(Run run) throws Exception {
        assertThat(run.stdout()).as(run.stderr()).isEqualTo("42 42\n");
        assertThat(run.messages()).hasSize(2);
        Slices slices = run.trace().slices().inCategory("opencl");
        Slices work = slices.where(slice -> slice.track().name().startsWith("OpenCL Queue 0 ("));
        assertThat(work.names()).containsExactly("WriteBuffer", "twice", "ReadBuffer", "MapBuffer", "UnmapMemObject");
        assertThat(work)
                .map(slice -> slice.sources().on("main").one().name())
                .containsExactly(
                        "clEnqueueWriteBuffer",
                        "clEnqueueNDRangeKernel",
                        "clEnqueueReadBuffer",
                        "clEnqueueMapBuffer",
                        "clEnqueueUnmapMemObject");
        assertThat(work.withArg("size", 4L * JoclProgram.CELLS).names()).containsExactly("WriteBuffer", "ReadBuffer");

        Slice launch = slices.named("clEnqueueNDRangeKernel").one();
        Slice kernel = work.get(1);
        assertThat(launch.args()).contains(entry("kernel", "twice"), entry("work_dim", 2L), entry("return", 0L));
        assertThat(kernel.args()).contains(entry("global_work_size", "64x64"), entry("local_work_size", "8x4"));
        assertThat(kernel.end()).isLessThan(slices.named("clFinish").get(0).end());
        assertThat(slices.named("clEnqueueReadBuffer").one().longArg("blocking_read"))
                .isEqualTo(1);
        assertThat(slices.named("clBuildProgram")).hasSize(1);
        assertThat(run.metadata()
                        .getAsJsonObject("opencl")
                        .getAsJsonObject("drivers")
                        .size())
                .isEqualTo(1);
    }

    private Jvm jocl(String use) throws Exception {
        return Runtimes.launch(onPocl(), JoclProgram.class, Runtimes.jarOf(org.jocl.CL.class))
                .command(use);
    }

    private Jvm onPocl() {
        // Both bindings open the loader by its unversioned name.
        Runtimes.require("/usr/lib/x86_64-linux-gnu/libOpenCL.so");
        return java().env("OCL_ICD_VENDORS", Runtimes.require("/etc/OpenCL/vendors/pocl.icd"))
                .options("-Djava.io.tmpdir=" + folder);
    }
}
