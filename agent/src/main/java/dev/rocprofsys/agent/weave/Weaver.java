package dev.rocprofsys.agent.weave;

import dev.rocprofsys.agent.bytecode.Code;
import dev.rocprofsys.agent.bytecode.NativeCallHooks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.asm.Advice.ArgumentHandler;
import net.bytebuddy.asm.Advice.OffsetMapping;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.implementation.bytecode.constant.IntegerConstant;
import net.bytebuddy.pool.TypePool;
import net.bytebuddy.utility.AsmClassReader;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/**
 * Copies advice into a class's sites, one class at a time. It applies the advice straight to the class file, since
 * ByteBuddy's type builders would double the time of a first run. Only a miss in the cache loads this class.
 */
final class Weaver {
    private final ClassFileLocator agentFiles = ClassFileLocator.ForClassLoader.of(Weaver.class.getClassLoader());
    private final TypePool agentClasses = poolOf(agentFiles);
    private final EventCall eventCall = new EventCall();
    private final Advice.WithCustomMapping bindings = Advice.withCustomMapping()
            .with(new AnyVersion())
            .bind(HookAdvice.Slot.class, new SlotConstant())
            .bind(HookAdvice.Event.class, eventCall);
    private final Advice before = bindings.to(advice("HookAdvice$Enter"), agentFiles);
    private final Advice around = bindings.to(advice("HookAdvice$Enter"), advice("HookAdvice$Exit"), agentFiles);

    /** Few programs need this one, and the others should not wait for it to be parsed. */
    private @Nullable Advice intercepting;

    final SiteTable table;

    Weaver(List<Probe> probes) {
        table = new SiteTable(probes, agentClasses);
    }

    /** Weaves the class for each listener whose required sites it has. For the others, it notes why not by their slots. */
    byte[] weave(byte[] original, @Nullable ClassLoader loader, Map<Integer, String> failures) {
        String name = OpenedClassReader.of(original, true).getClassName();
        TypeDescription type = describe(name.replace('/', '.'), original, loader);
        byte[] woven = original;
        if (table.hooksNativeCallsIn(name)) {
            woven = Objects.requireNonNullElse(Code.edit(original, new NativeCallHooks(), Set.of()), original);
        } else if (name.equals(PairSortCall.ARRAYS)) {
            woven = PairSortCall.addTo(original);
        }
        // A pass weaves one site into each method, so a method that has several takes several passes.
        Map<MethodDescription, Deque<Site>> pending = match(type, table.sitesIn(name), failures);
        while (!pending.isEmpty()) {
            ClassReader reader = OpenedClassReader.of(woven, true);
            ClassWriter writer = new ClassWriter(reader, 0);
            reader.accept(new Pass(writer, type, pending), 0);
            woven = writer.toByteArray();
        }
        return woven;
    }

    private static TypePool poolOf(ClassFileLocator files) {
        return new TypePool.Default.WithLazyResolution(
                new TypePool.CacheProvider.Simple(), files, TypePool.Default.ReaderMode.FAST, new AnyVersion());
    }

    private TypeDescription describe(String name, byte[] classFile, @Nullable ClassLoader loader) {
        ClassFileLocator files = new ClassFileLocator.Compound(
                ClassFileLocator.Simple.of(name, classFile), ClassFileLocator.ForClassLoader.of(loader));
        return poolOf(files).describe(name).resolve();
    }

    private static Map<MethodDescription, Deque<Site>> match(
            TypeDescription type, List<Site> sites, Map<Integer, String> failures) {
        IdentityHashMap<Site, List<MethodDescription>> methodsOf = new IdentityHashMap<>();
        for (Site site : sites) {
            List<MethodDescription> methods = new ArrayList<>();
            for (MethodDescription method : type.getDeclaredMethods()) {
                if (site.matches(method)) {
                    methods.add(method);
                }
            }
            methodsOf.put(site, methods);
            if (methods.isEmpty() && site.required()) {
                failures.put(site.slot(), "this version has no " + type.getName() + "." + site.signature() + "...)");
            }
        }
        Map<MethodDescription, Deque<Site>> sitesOf = new LinkedHashMap<>();
        for (Site site : sites) {
            for (MethodDescription method : Objects.requireNonNull(methodsOf.get(site))) {
                if (!failures.containsKey(site.slot())) {
                    Deque<Site> ofMethod = sitesOf.getOrDefault(method, new ArrayDeque<>());
                    ofMethod.add(site);
                    sitesOf.put(method, ofMethod);
                }
            }
        }
        return sitesOf;
    }

    private Advice adviceFor(Site site) {
        if (!site.intercepts()) {
            return site.after() == null ? before : around;
        }
        if (intercepting == null) {
            intercepting = bindings.to(advice("InterceptAdvice"), agentFiles);
        }
        return intercepting;
    }

    private TypeDescription advice(String simpleName) {
        return agentClasses
                .describe(Weaver.class.getPackageName() + "." + simpleName)
                .resolve();
    }

    private final class Pass extends ClassVisitor {
        private final TypeDescription type;
        private final Map<MethodDescription, Deque<Site>> pending;
        private final Implementation.Context context;

        Pass(ClassVisitor next, TypeDescription type, Map<MethodDescription, Deque<Site>> pending) {
            super(OpenedClassReader.ASM_API, next);
            this.type = type;
            this.pending = pending;
            ClassFileVersion version = Objects.requireNonNull(type.getClassFileVersion());
            this.context = Implementation.Context.Disabled.Factory.INSTANCE.make(
                    type,
                    new AuxiliaryType.NamingStrategy.Suffixing("unused"),
                    TypeInitializer.None.INSTANCE,
                    version,
                    version,
                    version.isAtLeast(ClassFileVersion.JAVA_V6)
                            ? Implementation.Context.FrameGeneration.GENERATE
                            : Implementation.Context.FrameGeneration.DISABLED);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
            for (var entries = pending.entrySet().iterator(); entries.hasNext(); ) {
                Map.Entry<MethodDescription, Deque<Site>> entry = entries.next();
                MethodDescription method = entry.getKey();
                if (method.getInternalName().equals(name)
                        && method.getDescriptor().equals(descriptor)) {
                    Site site = entry.getValue().remove();
                    if (entry.getValue().isEmpty()) {
                        entries.remove();
                    }
                    eventCall.site = site;
                    return adviceFor(site).wrap(type, method, next, context, agentClasses, 0, 0);
                }
            }
            return next;
        }
    }

    /** Reads the class files of a JDK that is newer than ByteBuddy with ASM too. */
    private static final class AnyVersion implements AsmClassReader.Factory {
        @Override
        public AsmClassReader make(byte[] classFile) {
            return make(classFile, true);
        }

        @Override
        public AsmClassReader make(byte[] classFile, boolean experimental) {
            return new AsmClassReader.ForAsm(OpenedClassReader.of(classFile, true));
        }
    }

    private final class SlotConstant implements OffsetMapping {
        @Override
        public OffsetMapping.Target resolve(
                TypeDescription type, MethodDescription method, Assigner assigner, ArgumentHandler locals, Sort sort) {
            return new OffsetMapping.Target.ForStackManipulation(IntegerConstant.forValue(
                    Objects.requireNonNull(eventCall.site).slot()));
        }
    }
}
