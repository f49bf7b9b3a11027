package dev.rocprofsys.agent.weave;

import net.bytebuddy.description.method.MethodDescription;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Methods of one class, and the events that they tell one listener. With neither event, it intercepts them.
 *
 * @param slot the listener's place in {@code Hook.INSTALLED}
 * @param type the class's internal name
 * @param signature the start of a name and descriptor; if empty, it stands for all public methods
 */
record Site(
        int slot,
        String type,
        String signature,
        boolean required,
        @Nullable MethodDescription before,
        @Nullable MethodDescription after) {
    private static final int WITHOUT_OWN_CODE = Opcodes.ACC_BRIDGE | Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT;

    boolean matches(MethodDescription method) {
        String name = method.getInternalName();
        // The name comes first, since a descriptor is slow to make.
        boolean named = signature.isEmpty()
                ? method.isPublic() && method.isMethod()
                : name.startsWith(signature)
                        || (signature.startsWith(name) && (name + method.getDescriptor()).startsWith(signature));
        return named && (method.getModifiers() & WITHOUT_OWN_CODE) == 0;
    }

    boolean intercepts() {
        return before == null && after == null;
    }
}
