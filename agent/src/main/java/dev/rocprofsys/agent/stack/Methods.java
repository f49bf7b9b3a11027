package dev.rocprofsys.agent.stack;

import dev.rocprofsys.agent.stack.Method.Role;
import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Name;
import java.util.HashMap;
import java.util.Map;

/** Interns the names of frames, apart from those of regions, which a large program's methods would crowd out. */
public final class Methods {
    private static final int OVERHEAD_BYTES = 192;
    private static final String PRIMITIVE_CODES = "ZBCSIJFD";
    private static final String PRIMITIVES = "boolean byte char short int long float double";

    /** Tells an estimate from the slice of a traced method, which may have the same name. */
    private static final String MARK = "~";

    private final Map<String, Method> known = new HashMap<>();
    private final Roles roles = new Roles();
    private final MemoryBudget budget;

    Methods(MemoryBudget budget) {
        this.budget = budget;
    }

    /** The class may be spelt with slashes or dots. */
    public Method java(String className, String methodName) {
        String text = className.replace('/', '.') + "." + methodName;
        Method method = known.get(text);
        if (method != null) {
            return method;
        }
        return add(text, MARK + text.substring(text.lastIndexOf('.', className.length() - 1) + 1), roles.of(text));
    }

    /** For want of a symbol, a profiler gives the library's path. */
    public Method nativeFunction(String symbol) {
        return label(symbol.startsWith("/") ? symbol.substring(symbol.lastIndexOf('/') + 1) : symbol);
    }

    /** An innermost frame that names what was allocated. */
    public Method allocationOf(String className) {
        return label("new " + readable(className));
    }

    private Method label(String text) {
        Method method = known.get(text);
        if (method != null) {
            return method;
        }
        boolean unnamed = text.equals("unknown") || text.equals("break_interpreted");
        return add(text, text, unnamed ? Role.UNNAMED : Role.NATIVE);
    }

    private Method add(String text, String label, Role role) {
        boolean fits = budget.tryReserve(OVERHEAD_BYTES + text.length() + label.length());
        int id = fits ? Names.SAMPLING_ID + 1 + known.size() : 0;
        Method method = new Method(new Name(text, id), new Name(label, id), role);
        if (fits) {
            known.put(text, method);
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
                    ? PRIMITIVES.split(" ", -1)[primitive]
                    : element.substring(1).replace(";", "");
        }
        int lambda = element.indexOf("$$Lambda");
        return (lambda < 0 ? element : "lambda in " + element.substring(0, lambda)) + "[]".repeat(dimensions);
    }
}
