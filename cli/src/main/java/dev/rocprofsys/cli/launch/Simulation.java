package dev.rocprofsys.cli.launch;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.method.MethodSelection;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Lists the methods that the agent would trace if all classes loaded. */
final class Simulation {
    private final Configuration configuration;
    private final MethodSelection selection;
    private final Set<String> classes = new HashSet<>();
    private final SortedSet<String> listed = new TreeSet<>();
    private final boolean listsSelected;
    private final boolean listsOthers;
    private int selected;

    Simulation(Configuration configuration, boolean listsSelected, boolean listsOthers) {
        this.listsSelected = listsSelected;
        this.listsOthers = listsOthers;
        this.configuration = configuration;
        this.selection = new MethodSelection(configuration);
    }

    void print(ClassPath path, PrintWriter out) throws IOException {
        path.forEachClass(this::read);
        listed.forEach(method -> out.print(Messages.oneLine(method) + "\n"));
        out.flush();
        Stream.of(Settings.INSTRUMENT, Settings.INSTRUMENT_EXCLUDE)
                .flatMap(setting -> selection.unmatched(configuration.get(setting)).stream())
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

    private final class Methods extends ClassVisitor {
        private final String type;

        Methods(String type) {
            super(OpenedClassReader.ASM_API);
            this.type = type;
        }

        @Override
        public @Nullable MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
            if (!MethodSelection.isTraceable(access, name)) {
                return null;
            }
            return new MethodVisitor(api) {
                private boolean isAnnotated;

                @Override
                public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                    isAnnotated |= annotation.equals(MethodSelection.TRACED);
                    return null;
                }

                @Override
                public void visitEnd() {
                    boolean isSelected = selection.selects(type, name, isAnnotated);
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
