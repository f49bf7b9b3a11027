package dev.rocprofsys.agent.internals;

import dev.rocprofsys.agent.name.CodeName;
import java.util.List;
import jdk.internal.access.SharedSecrets;
import jdk.internal.reflect.ConstantPool;

/** The method that a lambda or a method reference calls, read from the constant pool of its hidden class. */
public record LambdaTarget(String className, String method) {
    private static final List<String> BOXES =
            List.of("Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double", "Number");

    public static boolean isLambda(Class<?> type) {
        return type.isHidden() && type.getName().contains("$$Lambda");
    }

    public static LambdaTarget of(Class<?> lambda) {
        String host = lambda.getName().substring(0, lambda.getName().indexOf("$$Lambda"));
        ConstantPool pool = SharedSecrets.getJavaLangAccess().getConstantPool(lambda);
        for (int index = 1; index < pool.getSize(); index++) {
            if (isMethod(pool, index)) {
                String[] member = pool.getMemberRefInfoAt(index);
                String className = member[0].replace('/', '.');
                if (!isPlumbing(className, member[1])) {
                    return new LambdaTarget(className, member[1].equals("<init>") ? "new" : member[1]);
                }
            }
        }
        // A protected method of another package is called through a method handle, which has no name here.
        return new LambdaTarget(host, "lambda");
    }

    /** Whether it is like {@code task::run}, where the captured object is the real task. */
    public boolean forwardsToTask() {
        return className.equals("java.lang.Runnable")
                || className.equals("java.util.concurrent.Callable")
                || className.equals("java.util.concurrent.FutureTask")
                || className.startsWith("java.util.function.");
    }

    private static boolean isMethod(ConstantPool pool, int index) {
        try {
            ConstantPool.Tag tag = pool.getTagAt(index);
            return tag == ConstantPool.Tag.METHODREF || tag == ConstantPool.Tag.INTERFACEMETHODREF;
        } catch (IllegalArgumentException tagUnknownToReflection) {
            return false;
        }
    }

    /** The class's own construction, boxing, serialization and method handles. */
    private static boolean isPlumbing(String className, String method) {
        if (!className.startsWith("java.")) {
            return className.contains("$$Lambda");
        }
        return (className.equals("java.lang.Object") && method.equals("<init>"))
                || className.startsWith("java.lang.invoke.")
                || className.equals("java.io.NotSerializableException")
                || (BOXES.contains(CodeName.ofClass(className).simpleName())
                        && (method.equals("valueOf") || method.endsWith("Value")));
    }
}
