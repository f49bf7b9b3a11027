package dev.rocprofsys.agent.causal.edit;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** A default {@code serialVersionUID} is a hash of, among other things, which methods are {@code synchronized}. */
final class SerialForms {
    private static final int CONSTANT = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;

    /** Class files could name each other as their supertypes. */
    private static final int MAX_DEPTH = 32;

    private SerialForms() {}

    /** True also where that cannot be ruled out. No class of the application's is loaded to find out. */
    static boolean dependsOnModifiers(ClassNode type, ClassLoader loader) {
        boolean declared = type.fields.stream()
                .anyMatch(field -> field.name.equals("serialVersionUID") && (field.access & CONSTANT) == CONSTANT);
        boolean exempt = (type.access & Opcodes.ACC_ENUM) != 0 || "java/lang/Record".equals(type.superName);
        return !declared && !exempt && anySerializable(type.superName, type.interfaces, loader, 0);
    }

    private static boolean anySerializable(
            @Nullable String parent, List<String> interfaces, ClassLoader loader, int depth) {
        List<String> supertypes = new ArrayList<>(interfaces);
        if (parent != null) {
            supertypes.add(parent);
        }
        return depth > MAX_DEPTH || supertypes.stream().anyMatch(name -> isSerializable(name, loader, depth));
    }

    private static boolean isSerializable(String name, ClassLoader loader, int depth) {
        try {
            if (name.startsWith("java/")) {
                return Serializable.class.isAssignableFrom(
                        Class.forName(name.replace('/', '.'), false, ClassLoader.getPlatformClassLoader()));
            }
            try (InputStream in = loader.getResourceAsStream(name + ".class")) {
                ClassReader reader = in == null ? null : new ClassReader(in);
                return reader == null
                        || anySerializable(reader.getSuperName(), List.of(reader.getInterfaces()), loader, depth + 1);
            }
        } catch (IOException | ClassNotFoundException e) {
            return true;
        }
    }
}
