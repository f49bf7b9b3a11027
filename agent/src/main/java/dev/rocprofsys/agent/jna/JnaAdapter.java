package dev.rocprofsys.agent.jna;

import dev.rocprofsys.agent.internals.NativeAccess;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** The private loader creates this before it defines the first of JNA's classes, and passes each of them through it. */
public final class JnaAdapter implements UnaryOperator<byte[]> {
    public JnaAdapter() {
        NativeAccess.grant("dev.rocprofsys.jna", Set.of("com.sun.jna", "com.sun.jna.internal", "com.sun.jna.ptr"));
    }

    @Override
    public byte[] apply(byte[] original) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(original).accept(new JnaIsolation(writer), 0);
        return writer.toByteArray();
    }
}
