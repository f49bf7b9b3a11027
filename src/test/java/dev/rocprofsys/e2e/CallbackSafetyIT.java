package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Function;
import com.sun.jna.Pointer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A callback that entered the JVM would hang these programs, or make them lose an exception. */
class CallbackSafetyIT extends EndToEnd {
    static class Careless {
        static volatile byte[] garbage;

        /** JNA unloads a library once its functions are unreachable. */
        static Function loaded;

        static native void callHoldingArray(int[] array, long function);

        static native void callAfterThrowing(long function);

        public static void main(String[] args) {
            System.load(args[0]);
            loaded = Function.getFunction(args[1], args[2]);
            long function = Pointer.nativeValue(loaded);
            Thread allocator = new Thread(() -> {
                while (true) {
                    garbage = new byte[1 << 16];
                }
            });
            allocator.setDaemon(true);
            allocator.start();
            callHoldingArray(new int[1], function);
            try {
                callAfterThrowing(function);
            } catch (IllegalStateException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    @Test
    void openMp() throws Exception {
        Runtimes.require("/usr/lib/llvm-14/lib/libomp.so.5");
        Path library = Runtimes.compile("clang-14", "openmp.c", folder.resolve("libcells.so"), "-fopenmp");

        assertUnharmed(calling(library, "fill_cells").set("use_native_ompt", "on"), "ompt_parallel");
    }

    @Test
    void rocprofilerSdk() throws Exception {
        Path library = RocprofilerSdkIT.standIn(folder, "-DCOMPLETE").resolve(RocprofilerSdkIT.LIBRARY);

        assertUnharmed(
                calling(library, "launch")
                        .set("rocm_domains", "hip_runtime_api")
                        .set("rocm_events", "SQ_WAVES"),
                "hipLaunchKernel");
    }

    @Test
    void hipsHook() throws Exception {
        Path library = HipIT.standIn(folder, "-DCOMPLETE").resolve("libamdhip64.so");

        assertUnharmed(
                calling(library, "copy_and_launch").set("rocm_domains", "hip_runtime_api,memory_copy"),
                "CopyHostToDevice");
    }

    private Jvm calling(Path library, String function) throws Exception {
        Path include = Path.of(System.getProperty("java.home"), "include");
        Path jni = Runtimes.compile(
                "gcc", "careless_jni.c", folder.resolve("libcareless.so"), "-I" + include, "-I" + include + "/linux");
        // On every JDK, this collector cannot run while an array is held.
        return Runtimes.launch(java(), Careless.class, Runtimes.jarOf(Function.class))
                .options("-XX:+UseSerialGC", "-Xmx64m")
                .env("LD_LIBRARY_PATH", library.getParent())
                .command(jni.toString(), library.toString(), function)
                .allowedSeconds(30);
    }

    private static void assertUnharmed(Jvm jvm, String slice) throws Exception {
        Run run = jvm.run().succeeded();

        assertThat(run.stdout()).isEqualTo("thrown in C\n");
        assertThat(run.trace().slices(slice)).hasSize(2);
    }
}
