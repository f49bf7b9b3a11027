package dev.rocprofsys.premain;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;

/** The entry point. With its loader, it is all of the agent that the application's class path has. */
public final class Premain {
    /** As text, since parsing a number with a point would load five classes. */
    private static final String JAVA_17_CLASSES = "61.0";

    /** What {@code -Xmx8m} leaves to a program. In less, the agent's own classes would crowd the program out. */
    private static final long LEAST_HEAP_BYTES = 7 << 20;

    /** One for all recordings, since native libraries and the bridge cannot be unloaded. */
    private static ClassLoader loader;

    private Premain() {}

    public static void premain(String arguments, Instrumentation instrumentation) {
        start("dev.rocprofsys.agent.Agent", arguments, instrumentation);
    }

    public static void agentmain(String arguments, Instrumentation instrumentation) {
        start("dev.rocprofsys.agent.Attachment", arguments, instrumentation);
    }

    private static synchronized void start(String entry, String arguments, Instrumentation instrumentation) {
        try {
            if (!isJavaRecentEnough()) {
                standDown(javaTooOld());
                return;
            }
            if (Runtime.getRuntime().maxMemory() < LEAST_HEAP_BYTES) {
                standDown("the heap is under 8 MB");
                return;
            }
            if (loader == null) {
                loader = new PrivateLoader(null);
            }
            // With premain's own signature, the JDK can reuse the method handle forms that it has just made.
            loader.loadClass(entry)
                    .getMethod("start", String.class, Instrumentation.class)
                    .invoke(null, arguments, instrumentation);
        } catch (InvocationTargetException e) {
            standDown(e.getCause());
        } catch (Throwable e) {
            // Whatever escapes from premain aborts the JVM.
            standDown(e);
        }
    }

    static boolean isJavaRecentEnough() {
        return System.getProperty("java.class.version").compareTo(JAVA_17_CLASSES) >= 0;
    }

    static String javaTooOld() {
        return "Java 17 or later is needed, and this is " + System.getProperty("java.version");
    }

    private static void standDown(Object reason) {
        try {
            System.err.println("[rocprof-sys] Not tracing: " + reason);
        } catch (OutOfMemoryError e) {
            // With no room for the message, the program still runs.
        }
    }
}
