package dev.rocprofsys.premain;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;

/** The entry point. With its loader, it is all of the agent that the application's class path has. */
public final class Premain {
    /** As text, since parsing a number with a point would load five classes. */
    private static final String JAVA_17_CLASSES = "61.0";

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
        if (!isJavaRecentEnough()) {
            standDown(javaTooOld());
            return;
        }
        try {
            if (loader == null) {
                loader = new PrivateLoader(null);
            }
            // With premain's own signature, the JDK can reuse the method handle forms that it has just made.
            loader.loadClass(entry)
                    .getMethod("start", String.class, Instrumentation.class)
                    .invoke(null, arguments, instrumentation);
        } catch (InvocationTargetException e) {
            standDown(e.getCause().toString());
        } catch (Exception | LinkageError e) {
            // Whatever escapes from premain aborts the JVM.
            standDown(e.toString());
        }
    }

    static boolean isJavaRecentEnough() {
        return System.getProperty("java.class.version").compareTo(JAVA_17_CLASSES) >= 0;
    }

    static String javaTooOld() {
        return "Java 17 or later is needed, and this is " + System.getProperty("java.version");
    }

    private static void standDown(String reason) {
        System.err.println("[rocprof-sys] Not tracing: " + reason);
    }
}
