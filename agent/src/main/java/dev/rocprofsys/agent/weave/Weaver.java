package dev.rocprofsys.agent.weave;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.asm.Advice.OffsetMapping;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.implementation.bytecode.constant.IntegerConstant;
import net.bytebuddy.implementation.bytecode.constant.NullConstant;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.pool.TypePool;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/**
 * Copies {@link HookAdvice} into a class's sites. It applies the advice straight to the class file, since ByteBuddy's
 * type builders would double the time of a first run. Only a miss in the cache loads this class, and so ByteBuddy.
 */
final class Weaver {
    private static final TypeDescription.Generic OBJECT =
            TypeDescription.ForLoadedType.of(Object.class).asGenericType();

    private final ClassFileLocator locator = ClassFileLocator.ForClassLoader.of(Weaver.class.getClassLoader());
    private final TypePool pool = TypePool.Default.WithLazyResolution.of(locator);
    private final Advice before;
    private final Advice around;
    private final Advice.WithCustomMapping bindings;

    /** Few programs need these, and the others should not wait for them to be parsed. */
    private final Map<String, Advice> rare = new HashMap<>();

    // The advice is parsed once, and its bindings look here for the site that is being woven.
    private int slot;
    private @Nullable Site site;

    Weaver() {
        bindings = Advice.withCustomMapping()
                .bind(HookAdvice.Slot.class, (OffsetMapping) (type, method, assigner, arguments, sort) ->
                        new OffsetMapping.Target.ForStackManipulation(IntegerConstant.forValue(slot)))
                .bind(HookAdvice.First.class, (OffsetMapping) (type, method, assigner, arguments, sort) -> mappingOf(
                                Objects.requireNonNull(site).first())
                        .resolve(type, method, assigner, arguments, sort))
                .bind(HookAdvice.Second.class, (OffsetMapping) (type, method, assigner, arguments, sort) -> mappingOf(
                                Objects.requireNonNull(site).second())
                        .resolve(type, method, assigner, arguments, sort))
                .bind(HookAdvice.Result.class, (OffsetMapping) (type, method, assigner, arguments, sort) ->
                        resultOf(method).resolve(type, method, assigner, arguments, sort));
        TypeDescription enter =
                pool.describe(HookAdvice.class.getName() + "$Enter").resolve();
        TypeDescription exit =
                pool.describe(HookAdvice.class.getName() + "$Exit").resolve();
        before = bindings.to(enter, locator);
        around = bindings.to(enter, exit, locator);
    }

    /** Weaves each site so that it calls the hook in its slot. Throws if the class lacks one of them. */
    byte[] weave(byte[] original, @Nullable ClassLoader loader, Map<Integer, Site> sites) {
        ClassReader reader = OpenedClassReader.of(original, true);
        String name = reader.getClassName().replace('/', '.');
        TypeDescription type = TypePool.Default.WithLazyResolution.of(new ClassFileLocator.Compound(
                        ClassFileLocator.Simple.of(name, original), ClassFileLocator.ForClassLoader.of(loader)))
                .describe(name)
                .resolve();
        ClassWriter writer = new ClassWriter(reader, 0);
        Set<Integer> unmatched = new TreeSet<>(sites.keySet());
        reader.accept(
                new ClassVisitor(OpenedClassReader.ASM_API, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String method, String descriptor, String signature, String[] thrown) {
                        MethodVisitor plain = super.visitMethod(access, method, descriptor, signature, thrown);
                        MethodVisitor visitor = plain;
                        for (Map.Entry<Integer, Site> entry : sites.entrySet()) {
                            if ((access & Opcodes.ACC_BRIDGE) == 0
                                    && entry.getValue().matches(access, method + descriptor)) {
                                if (visitor != plain) {
                                    // The bindings are read as the code is visited, and would both find the later site.
                                    throw new IllegalStateException(name + "." + method + " has two sites");
                                }
                                unmatched.remove(entry.getKey());
                                visitor = advise(
                                        visitor,
                                        entry.getKey(),
                                        entry.getValue(),
                                        type,
                                        find(type, method, descriptor));
                            }
                        }
                        return visitor;
                    }
                },
                0);
        if (!unmatched.isEmpty()) {
            Site missing = Objects.requireNonNull(sites.get(unmatched.iterator().next()));
            throw new IllegalStateException("this version has no " + name + "." + missing.signature() + "...)");
        }
        return writer.toByteArray();
    }

    private MethodVisitor advise(
            MethodVisitor next, int hookSlot, Site at, TypeDescription type, MethodDescription method) {
        slot = hookSlot;
        site = at;
        ClassFileVersion version = Objects.requireNonNull(type.getClassFileVersion());
        Implementation.Context context = Implementation.Context.Disabled.Factory.INSTANCE.make(
                type,
                new AuxiliaryType.NamingStrategy.Suffixing("unused"),
                TypeInitializer.None.INSTANCE,
                version,
                version,
                version.isAtLeast(ClassFileVersion.JAVA_V6)
                        ? Implementation.Context.FrameGeneration.GENERATE
                        : Implementation.Context.FrameGeneration.DISABLED);
        return adviceFor(at).wrap(type, method, next, context, pool, 0, 0);
    }

    private Advice adviceFor(Site at) {
        if (at.first().index() == Operand.ALL_ARGUMENTS.index()) {
            return parsed(InterceptAdvice.class.getName());
        }
        if (at.first().index() == Operand.WHOLE_CALL.index()) {
            return parsed(CallAdvice.class.getName());
        }
        if (at.first().index() == Operand.FULL_HEAP.index()) {
            return parsed(BootLoaderAdvice.class.getName());
        }
        return at.around() ? around : before;
    }

    private Advice parsed(String advice) {
        return rare.computeIfAbsent(
                advice, name -> bindings.to(pool.describe(name).resolve(), locator));
    }

    private static MethodDescription find(TypeDescription type, String name, String descriptor) {
        for (MethodDescription method : type.getDeclaredMethods()) {
            if (method.getInternalName().equals(name) && method.getDescriptor().equals(descriptor)) {
                return method;
            }
        }
        throw new IllegalStateException(name + descriptor + " is not in " + type);
    }

    private static OffsetMapping mappingOf(Operand operand) {
        Assigner.Typing typing = Assigner.Typing.DYNAMIC;
        return switch (operand.kind()) {
            case NOTHING -> new OffsetMapping.ForStackManipulation(NullConstant.INSTANCE, OBJECT, OBJECT, typing);
            case THIS -> new OffsetMapping.ForThisReference(OBJECT, true, typing, false);
            case ARGUMENT -> new OffsetMapping.ForArgument.Unresolved(OBJECT, true, typing, operand.index());
            case FIELD -> new OffsetMapping.ForField.Unresolved.WithImplicitType(OBJECT, true, typing, operand.field());
        };
    }

    /** Boxing any other primitive than a boolean would allocate. */
    private static OffsetMapping resultOf(MethodDescription method) {
        return method.getReturnType().isPrimitive() && !method.getReturnType().represents(boolean.class)
                ? mappingOf(Operand.NOTHING)
                : new OffsetMapping.ForReturnValue(OBJECT, true, Assigner.Typing.DYNAMIC);
    }
}
