package dev.rocprofsys.agent.name;

import dev.rocprofsys.core.Privileged;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** A class or a method as the trace names it: {@code Class.method}, with the package apart. */
public record CodeName(String packageName, String simpleName) {
    public static CodeName ofClass(String className) {
        int dot = className.lastIndexOf('.');
        return new CodeName(className.substring(0, Math.max(dot, 0)), className.substring(dot + 1));
    }

    public static CodeName ofMethod(String className, String method) {
        CodeName type = ofClass(className);
        return new CodeName(type.packageName, type.simpleName + "." + method);
    }

    /** The innermost method on this thread's stack that is neither {@code java.base}'s nor ours. */
    public static CodeName ofCaller() {
        return CallerSearch.WALKER.walk(new CallerSearch());
    }

    public static boolean isJdk(Class<?> type) {
        return type.getModule() == Object.class.getModule();
    }

    public static boolean isOurs(Class<?> type) {
        return type.getModule() == CodeName.class.getModule();
    }

    private static final class CallerSearch implements Function<Stream<StackWalker.StackFrame>, CodeName> {
        static final StackWalker WALKER = new Privileged<StackWalker>() {
            @Override
            public StackWalker run() {
                return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
            }
        }.call();

        @Override
        public CodeName apply(Stream<StackWalker.StackFrame> stack) {
            // A method reference to the JDK's own code leaves no frame of the user's. Name what that code called.
            StackWalker.StackFrame called = null;
            for (Iterator<StackWalker.StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
                StackWalker.StackFrame frame = frames.next();
                if (isOurs(frame.getDeclaringClass()) || frame.getClassName().startsWith("java.lang.Rocprofsys")) {
                    continue;
                }
                if (!isJdk(frame.getDeclaringClass())) {
                    return ofMethod(frame.getClassName(), frame.getMethodName());
                }
                called = called == null ? frame : called;
            }
            return ofMethod(Objects.requireNonNull(called).getClassName(), called.getMethodName());
        }
    }
}
