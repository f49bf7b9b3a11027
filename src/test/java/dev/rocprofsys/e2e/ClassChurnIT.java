package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Sampled;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A program that loads and unloads classes without end. */
class ClassChurnIT extends EndToEnd {
    private static final int METHODS = 2_000;

    static class Churn {
        public static void main(String[] args) throws Exception {
            Sampled.spinUntilSampled("Sampled.spin");
            churn(2_000);
            // The sampler looks at the number of unloaded classes twice a second.
            Thread.sleep(1_500);
            long before = residentMegabytes();
            churn(4_000);
            System.out.println(residentMegabytes() - before);

            Later.work();
            URL[] classes = {Churn.class.getProtectionDomain().getCodeSource().getLocation()};
            try (URLClassLoader loader = new URLClassLoader(classes, null)) {
                loader.loadClass(Plugin.class.getName()).getMethod("serve").invoke(null);
            }
        }

        static void churn(int classes) throws Exception {
            byte[] code = classWithEmptyMethods();
            for (int i = 1; i <= classes; i++) {
                Class.forName("G", true, new ClassLoader() {
                    {
                        defineClass("G", code, 0, code.length);
                    }
                });
                if (i % 200 == 0) {
                    System.gc();
                }
            }
        }

        static long residentMegabytes() throws IOException {
            String status = Files.readString(Path.of("/proc/self/status"));
            return Long.parseLong(status.replaceAll("(?s).*RssAnon:\\s*(\\d+).*", "$1")) / 1_000;
        }

        /** The class {@code G}, whose methods are static and native. */
        static byte[] classWithEmptyMethods() throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            out.writeLong(0xCAFEBABE_00000034L);
            out.writeShort(6 + METHODS);
            out.write(new byte[] {7, 0, 3, 7, 0, 4});
            for (int i = -3; i < METHODS; i++) {
                out.write(1);
                out.writeUTF(i < 0 ? List.of("G", "java/lang/Object", "()V").get(i + 3) : "m" + i);
            }
            out.write(new byte[] {0, 0x21, 0, 1, 0, 2, 0, 0, 0, 0});
            out.writeShort(METHODS);
            for (long i = 0; i < METHODS; i++) {
                out.writeLong(0x0109L << 48 | (6 + i) << 32 | 5 << 16);
            }
            out.writeShort(0);
            return bytes.toByteArray();
        }
    }

    static class Later {
        static void work() throws IOException {
            Sampled.spinUntilSampled("Later.work");
        }
    }

    public static class Plugin {
        public static void serve() throws IOException {
            Sampled.spinUntilSampled("Plugin.serve");
        }
    }

    @Test
    void unloadedClassesCostNoMemoryAndLaterOnesHaveNames() throws Exception {
        Run run = java(Churn.class)
                .options("-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch")
                .run()
                .succeeded();

        assertThat(Long.parseLong(run.stdout().strip()))
                .as("MB, where ids for all would take 64")
                .isLessThan(30);
        assertThat(run.messages()).hasSize(2);
        assertThat(run.trace().samples("java.cpu"))
                .anyMatch(sample -> sample.isIn("Later.work"))
                .anyMatch(sample -> sample.isIn("Plugin.serve"));
    }
}
