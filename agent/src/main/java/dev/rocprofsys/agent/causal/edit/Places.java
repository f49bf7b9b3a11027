package dev.rocprofsys.agent.causal.edit;

import dev.rocprofsys.agent.bridge.CausalHook;
import dev.rocprofsys.agent.bytecode.Code;
import dev.rocprofsys.causal.experiment.Scope;
import dev.rocprofsys.causal.results.Location;
import dev.rocprofsys.core.output.Program;
import java.security.ProtectionDomain;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * The places in scope: which of them have probes, and the numbers by which probes name them. In a scope that the user
 * has named, all get theirs as they load. Otherwise only the hottest do, so that the rest of the program costs nothing.
 */
public final class Places {
    private record Numbered(int number, Location place) {}

    private final Scope scope;
    private final Binaries binaries;
    private final Set<String> classes = ConcurrentHashMap.newKeySet();
    private final Set<String> madeUp = ConcurrentHashMap.newKeySet();
    private final Map<String, Numbered> numbers = new ConcurrentHashMap<>();
    private final AtomicInteger nextNumber = new AtomicInteger();
    private final Set<Location> wanted = ConcurrentHashMap.newKeySet();

    public Places(Scope scope, Program program) {
        this.scope = scope;
        this.binaries = new Binaries(program.command().get(0));
    }

    /** Null for a frame that is out of scope. */
    public @Nullable Location of(StackTraceElement frame) {
        Location place = classes.contains(frame.getClassName()) && !frame.isNativeMethod()
                ? scope.locate(frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber())
                : null;
        return place == null || madeUp.contains(place.function()) ? null : place;
    }

    public boolean wantsProbes(Location place) {
        return scope.isNamed() || wanted.contains(place);
    }

    /** Returns the names of the classes that have to be woven again. */
    public Set<String> want(Collection<Location> places, boolean probes) {
        if (scope.isNamed()) {
            return Set.of();
        }
        if (probes) {
            wanted.addAll(places);
        } else {
            places.forEach(wanted::remove);
        }
        return places.stream()
                .map(place -> place.function().substring(0, place.function().lastIndexOf('.')))
                .collect(Collectors.toSet());
    }

    public int numberOf(Location place) {
        return numbers.computeIfAbsent(place.name(), name -> new Numbered(nextNumber.getAndIncrement(), place)).number;
    }

    public @Nullable Location withNumber(int number) {
        return numbers.values().stream()
                .filter(each -> each.number == number)
                .map(Numbered::place)
                .findAny()
                .orElse(null);
    }

    /** Notes a class as it loads, and returns whether its jar or folder is in scope. */
    boolean admit(String className, Module module, @Nullable ProtectionDomain domain) {
        String path = Binaries.pathOf(domain);
        boolean included = path != null && scope.includesBinary(path, binaries.isMain(className, module, path));
        if (included) {
            classes.add(className);
        }
        return included;
    }

    /** For a method of a class that was admitted. */
    void addProbes(Code code) {
        String className = code.className();
        String name = code.method.name;
        if (scope.skipsMadeUp()
                && code.has(Opcodes.ACC_SYNTHETIC)
                && !name.contains("lambda")
                && !name.contains("anonfun")) {
            // A frame cannot tell a bridge from the method that it leads to.
            if (code.type.methods.stream()
                            .filter(other -> other.name.equals(name))
                            .count()
                    == 1) {
                madeUp.add(className + "." + name);
            }
        } else if (scope.isNamed() || !wanted.isEmpty()) {
            PlaceProbes.add(code, scope.byLine(), line -> {
                Location place = scope.locate(className, name, code.type.sourceFile, line);
                return place != null && wantsProbes(place) ? numberOf(place) : CausalHook.ELSEWHERE;
            });
        }
    }
}
