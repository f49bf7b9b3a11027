package dev.rocprofsys.agent.stack;

import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Name;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Interns the names of frames, apart from those of regions, which a large program's methods would crowd out. */
public final class Methods {
    private static final int OVERHEAD_BYTES = 128;
    private static final String PRIMITIVE_CODES = "ZBCSIJFD";
    private static final String[] PRIMITIVES = {"boolean", "byte", "char", "short", "int", "long", "float", "double"};

    private final Map<String, Method> known = new HashMap<>();
    private final MemoryBudget budget;

    Methods(MemoryBudget budget) {
        this.budget = budget;
    }

    /** The class may be spelt with slashes or dots. */
    public Method java(String className, String methodName) {
        return intern(className.replace('/', '.') + "." + methodName, Method::ofJava);
    }

    /** For want of a symbol, a profiler gives the library's path. */
    public Method nativeFunction(String symbol) {
        return label(symbol.startsWith("/") ? symbol.substring(symbol.lastIndexOf('/') + 1) : symbol);
    }

    /** An innermost frame that names what was allocated. */
    public Method allocationOf(String className) {
        return label("new " + readable(className));
    }

    /** An innermost frame that names what was waited for. */
    public Method lockOn(String className) {
        return label("lock " + readable(className));
    }

    private Method label(String text) {
        return intern(text, name -> new Method(name, Method.Role.NATIVE));
    }

    private Method intern(String text, Function<Name, Method> create) {
        Method method = known.get(text);
        if (method == null) {
            boolean fits = budget.tryReserve(OVERHEAD_BYTES + text.length());
            method = create.apply(fits ? new Name(text, Names.SAMPLING_ID + 1 + known.size()) : Name.uninterned(text));
            if (fits) {
                known.put(text, method);
            }
        }
        return method;
    }

    /** Turns {@code [[I} into {@code int[][]}, and drops the address from the name of a lambda's class. */
    private static String readable(String className) {
        int dimensions = className.lastIndexOf('[') + 1;
        String element = className.substring(dimensions).replace('/', '.');
        if (dimensions > 0) {
            int primitive = PRIMITIVE_CODES.indexOf(element);
            element = primitive >= 0
                    ? PRIMITIVES[primitive]
                    : element.substring(1).replace(";", "");
        }
        int lambda = element.indexOf("$$Lambda");
        return (lambda < 0 ? element : "lambda in " + element.substring(0, lambda)) + "[]".repeat(dimensions);
    }
}
