package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Traced;
import dev.rocprofsys.perfetto.testing.Trace;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class MethodIT extends EndToEnd {
    private static final String STORE = Store.class.getName();

    static class Base {
        Base(Object owner) {}
    }

    static final class Store extends Base {
        Store(int size) {
            super(size > 1 ? new Object() : "small");
            if (size < 0) {
                throw new IllegalArgumentException();
            }
        }

        static double mix(long wide, char letter, boolean flag, float ratio, TimeUnit unit, int[] array, Object other) {
            return flag ? (double) wide : ratio;
        }

        static String login(String user, String password) {
            return user.repeat(1000);
        }

        static void outer() {
            Helper.fail();
        }

        synchronized int locked() {
            synchronized (Store.class) {
                IntSupplier lambda = () -> 7;
                return lambda.getAsInt();
            }
        }

        @Override
        public String toString() {
            throw new AssertionError("toString was called");
        }

        public static void main(String[] args) {
            Store store = new Store(2);
            System.out.println(mix(1L << 40, 'x', true, 0.5f, TimeUnit.DAYS, new int[3], store) + " " + store.locked());
            System.out.println(login("ann", "hunter2").length());
            for (Runnable failing : List.<Runnable>of(Store::outer, () -> new Store(-1))) {
                try {
                    failing.run();
                } catch (RuntimeException e) {
                    e.printStackTrace(System.out);
                }
            }
            Helper.annotated();
        }
    }

    static final class Helper {
        static void fail() {
            throw new IllegalStateException();
        }

        @Traced
        static void annotated() {}
    }

    @Test
    void callsHaveTheirValuesAndExceptionsAndTheProgramIsUnchanged() throws Exception {
        Run plain = java(Store.class).withoutAgent().run();
        Trace trace = java(Store.class)
                .set("instrument", STORE)
                .set("instrument_args", "on")
                .run()
                .behavedLike(plain)
                .trace();

        assertThat(trace.slices("MethodIT$Store.mix").one().args())
                .containsEntry("package", "dev.rocprofsys.e2e")
                .containsEntry("arg0", 1L << 40)
                .containsEntry("arg1", "x")
                .containsEntry("arg2", true)
                .containsEntry("arg3", 0.5)
                .containsEntry("arg4", "DAYS")
                .containsEntry("arg5", "int[3]")
                .containsEntry("arg6", STORE)
                .containsEntry("return", 0x1p40);
        assertThat(trace.slices("MethodIT$Store.login").one().args())
                .containsEntry("arg0", "ann")
                .containsEntry("arg1", "***")
                .containsEntry("return", "ann".repeat(100).substring(0, 256) + "...");
        assertThat(trace.slices("MethodIT$Store.outer").one().args())
                .containsEntry("exception", "java.lang.IllegalStateException");
        assertThat(trace.slices("MethodIT$Store.<init>")
                        .withArg("arg0", -1L)
                        .one()
                        .args())
                .containsEntry("exception", "java.lang.IllegalArgumentException");
        assertThat(trace.slices("MethodIT$Store.lambda$locked$0").one().parent().name())
                .isEqualTo("MethodIT$Store.locked");
        assertThat(trace.slices("MethodIT$Helper.annotated").one().parent().name())
                .isEqualTo("MethodIT$Store.main");
        assertThat(trace.slices("MethodIT$Helper.fail")).isEmpty();
    }

    @Test
    void theAnnotationNeedsNoSetting() throws Exception {
        Trace trace = trace(Store.class);

        assertThat(trace.slices("MethodIT$Helper.annotated").one().category()).isEqualTo("host");
        assertThat(trace.slices("MethodIT$Store.main")).isEmpty();
    }

    @Test
    void exclusionWinsAndAPatternThatMatchesNothingIsReported() throws Exception {
        Run run = java(Store.class)
                .set("instrument", "/Store::lo[cg]{1,2}/, " + STORE + "::new; com.typo.*")
                .set("instrument_exclude", "*::login *Helper *::misspelt")
                .run()
                .succeeded();

        Trace trace = run.trace();
        assertThat(trace.slices("MethodIT$Store.locked")).hasSize(1);
        assertThat(trace.slices("MethodIT$Store.<init>")).hasSize(2);
        assertThat(trace.slices("MethodIT$Store.login")).isEmpty();
        assertThat(trace.slices("MethodIT$Helper.annotated")).isEmpty();
        assertThat(run.messages())
                .filteredOn(line -> line.contains("No method matched"))
                .singleElement()
                .asString()
                .contains("com.typo.*");
        assertThat(run.stderr()).contains("*::misspelt").doesNotContain("*Helper");
    }

    static final class Hot {
        static int tiny(int value) {
            return value + 1;
        }

        @SuppressWarnings("InfiniteRecursion")
        static int overflow(int depth) {
            return overflow(depth + 1) + 1;
        }

        public static void main(String[] args) {
            int sum = 0;
            for (int i = 0; i < 150_000; i++) {
                sum = tiny(sum);
            }
            try {
                sum += overflow(0);
            } catch (StackOverflowError expected) {
                Profiler.mark("after " + sum);
            }
        }
    }

    @Test
    void aTinyMethodIsThrottledAndAnOverflowLeavesLaterSlicesInPlace() throws Exception {
        Run run = java(Hot.class)
                .set("instrument", Hot.class.getName())
                .options("-Xss256k")
                .run()
                .succeeded();

        assertThat(run.trace().slices("MethodIT$Hot.tiny")).hasSize(100_000);
        assertThat(run.metadata()
                        .getAsJsonObject("traced_methods")
                        .get("throttled")
                        .toString())
                .contains("Hot.tiny")
                .doesNotContain("main");
        assertThat(run.trace().slices("after 150000").one().parent().name()).isEqualTo("MethodIT$Hot.main");
    }

    @Test
    void withoutTheThrottleEveryCallIsRecorded() throws Exception {
        Run run = java(Hot.class)
                .set("instrument", "*::tiny")
                .set("throttle", "off")
                .run()
                .succeeded();

        assertThat(run.trace().slices("MethodIT$Hot.tiny")).hasSize(150_000);
    }

    /** Runs a class in a loader that sees nothing but the JDK's core. */
    static final class Isolating {
        public static void main(String[] args) throws Exception {
            try (URLClassLoader loader =
                    new URLClassLoader(new URL[] {Path.of(args[0]).toUri().toURL()}, null)) {
                for (String method : List.of("subroutine", "huge")) {
                    System.out.println(loader.loadClass("Old").getMethod(method).invoke(null));
                }
            }
        }
    }

    @Test
    void anOldClassInAnIsolatedLoaderIsTracedAndAMethodThatCannotBeIsReported() throws Exception {
        Path classes = Files.createDirectory(folder.resolve("old"));
        Files.write(classes.resolve("Old.class"), oldClass());

        Run run = java(Isolating.class, classes.toString())
                .set("instrument", "Old")
                .run()
                .succeeded();

        assertThat(run.stdout().lines()).containsExactly("1", "2");
        assertThat(run.trace().slices("Old.subroutine")).hasSize(1);
        assertThat(run.trace().slices("Old.huge")).isEmpty();
        assertThat(run.messages().get(0)).contains("Old.huge loads unchanged");
    }

    @Test
    void namedModulesAreTracedTheJdksIncluded() throws Exception {
        Path source = Files.createDirectories(folder.resolve("source/app"));
        Path module = Files.writeString(source.resolveSibling("module-info.java"), "module app { requires java.sql; }");
        Path main = Files.writeString(
                source.resolve("Main.java"),
                "package app; public class Main { public static void main(String[] a) { java.sql.Date.valueOf(\"2020-01-01\"); } }");
        String classes = folder.resolve("classes").toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-d", classes, module.toString(), main.toString()))
                .isZero();

        Trace trace = java().set("instrument", "app.*,java.sql.Date::valueOf")
                .command("-p", classes, "-m", "app/app.Main")
                .run()
                .succeeded()
                .trace();

        assertThat(trace.slices("Date.valueOf").one().parent().name()).isEqualTo("Main.main");
    }

    private static byte[] oldClass() {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V1_2, Opcodes.ACC_PUBLIC, "Old", null, "java/lang/Object", null);
        MethodVisitor method =
                writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "subroutine", "()I", null, null);
        Label subroutine = new Label();
        method.visitJumpInsn(Opcodes.JSR, subroutine);
        method.visitInsn(Opcodes.ICONST_1);
        method.visitInsn(Opcodes.IRETURN);
        method.visitLabel(subroutine);
        method.visitVarInsn(Opcodes.ASTORE, 0);
        method.visitVarInsn(Opcodes.RET, 0);
        method.visitMaxs(0, 0);
        method = writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "huge", "()I", null, null);
        for (int i = 0; i < 65_530; i++) {
            method.visitInsn(Opcodes.NOP);
        }
        method.visitInsn(Opcodes.ICONST_2);
        method.visitInsn(Opcodes.IRETURN);
        method.visitMaxs(0, 0);
        return writer.toByteArray();
    }
}
