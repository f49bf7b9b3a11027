package dev.rocprofsys.cli.launch;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.MethodPattern;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/** Lists the methods that the agent would trace if all classes loaded. A test holds the two to the same choice. */
final class Simulation {
    private static final int WITHOUT_OWN_CODE = Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE;

    private final List<MethodPattern> included;
    private final List<MethodPattern> excluded;
    private final Set<MethodPattern> matched = new HashSet<>();
    private final Set<String> classes = new HashSet<>();
    private final SortedSet<String> listed = new TreeSet<>();
    private final boolean listsSelected;
    private final boolean listsOthers;
    private int selected;

    Simulation(Configuration configuration, boolean listsSelected, boolean listsOthers) {
        this.listsSelected = listsSelected;
        this.listsOthers = listsOthers;
        included = configuration.get(Settings.INSTRUMENT);
        excluded = configuration.get(Settings.INSTRUMENT_EXCLUDE);
    }

    void print(ClassPath path, PrintWriter out) throws IOException {
        path.forEachClass(this::read);
        listed.forEach(method -> out.print(Messages.oneLine(method) + "\n"));
        out.flush();
        Stream.concat(included.stream(), excluded.stream())
                .filter(pattern -> !matched.contains(pattern))
                .forEach(pattern -> Messages.warn("No method on the class path matched " + pattern));
        Messages.info("Methods selected: " + selected + "; classes searched: " + classes.size());
    }

    private void read(String place, byte[] bytes) {
        try {
            ClassReader reader = OpenedClassReader.of(bytes, true);
            String name = reader.getClassName().replace('/', '.');
            // Of two classes with one name, the first hides the second.
            if (classes.add(name) && !name.startsWith("dev.rocprofsys.api.")) {
                reader.accept(new Methods(name), ClassReader.SKIP_CODE);
            }
        } catch (RuntimeException malformed) {
            Messages.warn("Skipping " + place + ", which is not a class file");
        }
    }

    private boolean matchesAny(List<MethodPattern> patterns, String type, String method) {
        List<MethodPattern> matching = new ArrayList<>(patterns);
        matching.removeIf(pattern -> !pattern.matches(type, method));
        matched.addAll(matching);
        return !matching.isEmpty();
    }

    private final class Methods extends ClassVisitor {
        private final String type;

        Methods(String type) {
            super(OpenedClassReader.ASM_API);
            this.type = type;
        }

        @Override
        public @Nullable MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
            boolean accessor = (access & Opcodes.ACC_SYNTHETIC) != 0 && name.startsWith("access$");
            if ((access & WITHOUT_OWN_CODE) != 0 || accessor) {
                return null;
            }
            boolean isIncluded = matchesAny(included, type, name);
            boolean isExcluded = matchesAny(excluded, type, name);
            return new MethodVisitor(api) {
                private boolean isAnnotated;

                @Override
                public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                    isAnnotated |= annotation.equals("Ldev/rocprofsys/api/Traced;");
                    return null;
                }

                @Override
                public void visitEnd() {
                    boolean isSelected = (isIncluded || isAnnotated) && !isExcluded;
                    selected += isSelected ? 1 : 0;
                    if (isSelected ? listsSelected : listsOthers) {
                        list(name, descriptor);
                    }
                }
            };
        }

        private void list(String name, String descriptor) {
            listed.add(Stream.of(Type.getArgumentTypes(descriptor))
                    .map(Type::getClassName)
                    .collect(Collectors.joining(", ", type + "::" + name + "(", ")")));
        }
    }
}
