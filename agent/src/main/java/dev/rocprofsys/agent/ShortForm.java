package dev.rocprofsys.agent;

import dev.rocprofsys.agent.internals.JdkInternals;
import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.core.Messages;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarFile;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Makes {@code java -javaagent:rocprof-sys.jar app.jar} work, where the launcher would look for a class of that name. */
final class ShortForm {
    private static final String EXTENSION = ".jar";

    private ShortForm() {}

    static void enableIfUsed(Instrumentation instrumentation) throws IOException {
        String jar = jarInPlaceOfMainClass();
        if (jar != null) {
            prependToClassPath(instrumentation, jar);
            System.setProperty("java.class.path", jar);
            JarMode.install(instrumentation);
        }
    }

    /** The JVM can only append. Its default class path, the working folder, would then shadow what is in the jar. */
    private static void prependToClassPath(Instrumentation instrumentation, String jar) throws IOException {
        JdkInternals.exportToAgent(instrumentation);
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        Object classPath = PrivateField.read(loader, "ucp");
        List<?> entries = classPath != null && PrivateField.read(classPath, "loaders") instanceof List<?> list
                ? list
                : new ArrayList<>();
        openAllEntries(loader);
        int before = entries.size();
        instrumentation.appendToSystemClassLoaderSearch(new JarFile(jar));
        openAllEntries(loader);
        Collections.rotate(entries, -before);
    }

    private static void openAllEntries(ClassLoader loader) throws IOException {
        Collections.list(loader.getResources(JarFile.MANIFEST_NAME));
    }

    private static @Nullable String jarInPlaceOfMainClass() {
        // The words are joined by blanks, and a path may have some too.
        String command = System.getProperty("sun.java.command", "") + " ";
        for (int end = command.indexOf(' '); end >= 0; end = command.indexOf(' ', end + 1)) {
            if (command.regionMatches(true, end - EXTENSION.length(), EXTENSION, 0, EXTENSION.length())) {
                String jar = command.substring(0, end);
                boolean launchedWithFlag = jar.equals(System.getProperty("java.class.path"));
                return !launchedWithFlag && new File(jar).isFile() ? jar : null;
            }
        }
        return null;
    }

    /** Overwrites the launcher's mode. Plain ASM, so that it needs no cache: with ENABLED=OFF nothing is written. */
    private static final class JarMode implements ClassFileTransformer {
        private static final String LAUNCHER = "sun.launcher.LauncherHelper";

        static void install(Instrumentation instrumentation) {
            JarMode transformer = new JarMode();
            try {
                Class<?> launcher = Class.forName(LAUNCHER, false, null);
                instrumentation.addTransformer(transformer, true);
                instrumentation.retransformClasses(launcher);
            } catch (ClassNotFoundException | UnmodifiableClassException e) {
                Messages.warn("This JVM needs -jar before the jar's name: " + e);
            } finally {
                instrumentation.removeTransformer(transformer);
            }
        }

        @Override
        public byte @Nullable [] transform(
                ClassLoader loader, String name, @Nullable Class<?> loaded, ProtectionDomain domain, byte[] bytes) {
            if (loaded == null || !loaded.getName().equals(LAUNCHER)) {
                return null;
            }
            ClassReader reader = OpenedClassReader.of(bytes, true);
            ClassWriter writer = new ClassWriter(reader, 0);
            reader.accept(new ModeSetter(writer), 0);
            return writer.toByteArray();
        }
    }

    private static final class ModeSetter extends ClassVisitor {
        ModeSetter(ClassVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
            if (!name.equals("checkAndLoadMain")) {
                return next;
            }
            return new MethodVisitor(api, next) {
                @Override
                public void visitCode() {
                    // checkAndLoadMain(boolean printToStderr, int mode, String what), and LM_JAR is 2.
                    super.visitCode();
                    super.visitInsn(Opcodes.ICONST_2);
                    super.visitVarInsn(Opcodes.ISTORE, 1);
                }
            };
        }
    }
}
