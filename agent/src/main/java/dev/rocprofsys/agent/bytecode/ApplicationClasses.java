package dev.rocprofsys.agent.bytecode;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Shows each class that loads to the editors, and applies all their edits in one reading of it. */
public final class ApplicationClasses implements ClassFileTransformer {
    private final List<ClassEditor> editors;
    private final Instrumentation instrumentation;
    private final Set<String> edited = ConcurrentHashMap.newKeySet();

    public ApplicationClasses(List<ClassEditor> editors, Instrumentation instrumentation) {
        this.editors = editors;
        this.instrumentation = instrumentation;
    }

    /** The probes run on {@code java.base}, and the agent must not watch itself. */
    public static boolean isOffLimits(Module module, @Nullable ClassLoader loader, String internalName) {
        for (ClassLoader ancestor = loader; ancestor != null; ancestor = ancestor.getParent()) {
            if (ancestor == ApplicationClasses.class.getClassLoader()) {
                return true;
            }
        }
        return module == Object.class.getModule()
                || internalName.startsWith("dev/rocprofsys/api/")
                || internalName.startsWith("dev/rocprofsys/premain/")
                || internalName.startsWith("sun/instrument/")
                || internalName.startsWith("jdk/internal/");
    }

    public void install() {
        instrumentation.addTransformer(this, true);
    }

    /** Takes the edits out of the classes again. */
    public void uninstall() throws UnmodifiableClassException {
        instrumentation.removeTransformer(this);
        List<Class<?>> types = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (edited.contains(type.getName())) {
                types.add(type);
            }
        }
        instrumentation.retransformClasses(types.toArray(new Class<?>[0]));
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> loaded,
            ProtectionDomain domain,
            byte[] original) {
        if (name == null || isOffLimits(module, loader, name)) {
            return null;
        }
        LoadingClass type = new LoadingClass(name.replace('/', '.'), module, loader, domain, loaded == null, original);
        Edits edits = new Edits();
        try {
            for (ClassEditor editor : editors) {
                edits.add(editor, editor.editFor(type));
            }
            byte[] result = edits.concerned.isEmpty() ? null : Code.edit(original, edits, edits);
            if (result != null) {
                edited.add(type.name());
            }
            return result;
        } catch (RuntimeException | Error e) {
            edits.accept(type.name(), e.toString());
            return null;
        }
    }

    /** The edits of one class, and who is to hear of what they could not change. */
    private static final class Edits implements MethodEdit, BiConsumer<String, String> {
        final List<ClassEditor> concerned = new ArrayList<>();
        private final List<MethodEdit> all = new ArrayList<>();

        void add(ClassEditor editor, @Nullable MethodEdit edit) {
            if (edit != null) {
                concerned.add(editor);
                all.add(edit);
            }
        }

        @Override
        public void apply(Code code) {
            for (MethodEdit edit : all) {
                edit.apply(code);
            }
        }

        @Override
        public void accept(String what, String reason) {
            for (ClassEditor editor : concerned) {
                editor.leftUnchanged(what, reason);
            }
        }
    }
}
