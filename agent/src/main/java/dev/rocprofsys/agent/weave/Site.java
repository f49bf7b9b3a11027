package dev.rocprofsys.agent.weave;

import dev.rocprofsys.agent.bridge.Hook;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * The methods of one class that call a hook.
 *
 * @param type the class's internal name
 * @param signature the start of a name and descriptor, so {@code start(} stands for all overloads; {@code |} separates
 *     alternatives
 * @param around whether the hook also runs after the method
 */
public record Site(String type, String signature, Operand first, Operand second, boolean around, Hook hook) {
    boolean matches(int access, String nameAndDescriptor) {
        if (first.index() == Operand.WHOLE_CALL.index()) {
            return Modifier.isPublic(access) && !nameAndDescriptor.startsWith("<");
        }
        return Arrays.stream(signature.split("\\|")).anyMatch(nameAndDescriptor::startsWith);
    }
}
